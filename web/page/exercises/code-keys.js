// The keys that make a text area usable for code.

export const KEYS_HELP =
  "Ctrl+Enter checks. Tab and Shift+Tab indent. To leave the editor, press Escape and then Tab.";

const INDENT = "    ";

/**
 * @param {HTMLTextAreaElement} field
 * @param {() => unknown} onCheck
 */
export function addCodeKeys(field, onCheck) {
  // Until the learner types or clicks in the field, Tab must pass through it as usual.
  let tabIndents = false;
  field.addEventListener("pointerdown", () => (tabIndents = true));
  field.addEventListener("blur", () => (tabIndents = false));
  field.addEventListener("keydown", (event) => {
    const { key, shiftKey, ctrlKey, metaKey, isComposing } = event;
    if (key !== "Tab" && key !== "Shift") tabIndents = key !== "Escape";
    if (isComposing || field.readOnly) return;
    const before = field.value.slice(lineStart(field), field.selectionStart);
    if (key === "Enter" && (ctrlKey || metaKey)) onCheck();
    else if (key === "Enter")
      insert(`\n${/^\s*/.exec(before)?.[0]}${/[{([]$/.test(before) ? INDENT : ""}`);
    else if (key === "Tab" && tabIndents) indent(field, shiftKey);
    else if (key === "}" && !before.trim() && before.endsWith(INDENT)) {
      field.selectionStart -= INDENT.length;
      insert("}");
    } else return;
    event.preventDefault();
  });
}

/** @param {HTMLTextAreaElement} field */
function lineStart({ value, selectionStart }) {
  return value.slice(0, selectionStart).lastIndexOf("\n") + 1;
}

/**
 * Replaces the selection. Unlike setting the field's value, this keeps the browser's undo history.
 * @param {string} text
 */
function insert(text) {
  document.execCommand("insertText", false, text);
}

/**
 * Indents the selected lines, or removes one level from them.
 * @param {HTMLTextAreaElement} field
 * @param {boolean} isOutward
 */
function indent(field, isOutward) {
  const { value, selectionStart, selectionEnd } = field;
  const hasSelection = selectionStart < selectionEnd;
  if (!hasSelection && !isOutward) return insert(INDENT);
  const start = lineStart(field);
  const end = hasSelection ? selectionEnd : `${value}\n`.indexOf("\n", selectionEnd);
  const lines = value.slice(start, end);
  const changed = isOutward ? lines.replace(/^ {1,4}/gm, "") : lines.replace(/^(?=.)/gm, INDENT);
  if (changed === lines) return;
  field.setSelectionRange(start, end);
  insert(changed);
  const cursor = Math.max(start, selectionStart + changed.length - lines.length);
  field.setSelectionRange(
    hasSelection ? start : cursor,
    hasSelection ? start + changed.length : cursor,
  );
}
