// Independent readers of what the renderers write.
import MarkdownIt from "markdown-it";
import { SaxesParser } from "saxes";

export const markdown = new MarkdownIt({ html: true, linkify: true });
markdown.linkify.set({ fuzzyLink: true });

/** Block and inline tokens, in the document's order. */
export function tokensOf(source) {
  return markdown.parse(source, {}).flatMap((token) => token.children ?? token);
}

/** The elements of an XML document, each with its own text. Throws unless it is well formed. */
export function elementsOf(xml) {
  const [elements, open] = [[], []];
  const parser = new SaxesParser();
  parser.on("opentag", ({ name, attributes }) => {
    open.push({ name, attributes: { ...attributes }, text: "" });
    elements.push(open.at(-1));
  });
  parser.on("text", (text) => {
    if (open.length > 0) open.at(-1).text += text;
  });
  parser.on("closetag", () => open.pop());
  parser.write(xml).close();
  return elements;
}
