// The exercises, as web/build/exercises.rs writes them into the page.

export type Exercise = {
  name: string;
  lesson: string;
  title: string;
  /** Markdown, as is each hint. */
  task: string;
  hints: string[];
  starter: string;
  /** The code that turns an answer into a program with its check, or `null` if that needs the games. */
  frame: [before: string, after: string] | null;
};

export type Course = {
  exercises: Exercise[];
  /** The address that checks are sent to. */
  playground: string | null;
  /** Code that every checker refuses. */
  forbidden: [code: string, reason: string][];
  crashes: Record<"stackOverflow" | "outOfMemory" | "exit", string>;
};
