// What games are called on the page.

import { capitalised } from "#dom";

/**
 * A line of help of the form "Title: what it is" gives both. Any other leaves the name as the title.
 * @param {{ name: string, about: string }} listed
 */
export function titleOf({ name, about }) {
  const [, title = name, rest = about] = /^(.{1,30}?): (.*)$/s.exec(about) ?? [];
  return { title: capitalised(title), about: `${capitalised(rest)}.` };
}
