// The exercises and challenges, as web/build/exercises.rs writes them into the page.

/** The code that turns an answer into a program with its check. */
export type Frame = [before: string, after: string];

export type Exercise = {
  name: string;
  lesson: string;
  title: string;
  /** Markdown, as is each hint. */
  task: string;
  hints: string[];
  starter: string;
  /** `null` if the check needs the games. */
  frame: Frame | null;
};

export type Challenge = {
  name: string;
  title: string;
  duration: string;
  /** Markdown, as are the tasks, the notes and the discussion. */
  story: string;
  starter: string;
  /** Stage 0 is the learner's own design, and each later stage is a change. */
  stages: { title: string; task: string; frame: Frame }[];
  debrief: Debrief | null;
};

export type Debrief = {
  discussion: string;
  lessons: string[];
  /** A design has one note and one version for each stage. */
  designs: { title: string; notes: string[]; versions: string[] }[];
};

export type Course = {
  exercises: Exercise[];
  challenges: Challenge[];
  notAGrade: string;
  /** The address that checks are sent to. */
  playground: string | null;
  /** Code that every checker refuses. */
  forbidden: [code: string, reason: string][];
  crashes: Record<"stackOverflow" | "outOfMemory" | "exit", string>;
};
