// Truncation notices in prose.

export interface Notice {
  id: string;
  /** As a suite's `matches` would give it. */
  pattern: string;
  start: number;
  end: number;
}

/** A notice stands at the start or the end; the same words in the middle are more likely a record's. */
const EDGE_CHARS = 500;

const FORMS: Record<string, RegExp> = {
  "a truncation notice":
    /\b(content|output|results?|response|list|text|rows?|data|file)s? (was |were |is |has been |have been )?(truncated|cut off)\b|[[(<.…] ?truncated\b|\btruncated (to|at|after) \d|^\W{0,4}truncat(ion|ed)\W{0,3}:(?!\W{0,3}(false|no|none|null|0)\b)|\b\d[\d,]* (more )?\w+ (truncated|omitted|not shown)\b/im,
  'a "showing first" notice':
    /\b(showing|displaying|returned|returning) (only )?(the )?(first|top|last) \d+|\b(showing|displaying) (\d+ ?(-|–|to) ?)?(?<shown>\d[\d,]*) (\w+ )?(of|out of) (?!\k<shown>\b)\d+/i,
  'a "more results" notice':
    /(?<!\bno )\bmore (results|items|records|rows|pages|matches) (are )?(available|exist|remain)|(\.\.\.|…) ?(and )?\d[\d,]* more\b|\b(has_?more|has_?next_?page|truncated)"?: ?true\b|\bnext[_ ]?(page[_ ]?)?(cursor|token)"?: ?(?!null|none|""|\s)./i,
  "a pointer to a file":
    /\b(full|complete|entire|whole) (\w+ ){1,3}(saved|written|stored) (to|in|at)\b|^- \[[\w ]{1,40}\]\((?!https?:)[^()\s]{1,300}\.(ya?ml|md|txt|log|jsonl?|csv)\)$/im,
};

const ELLIPSIS = { id: "an ellipsis line", form: /^[ \t]{0,200}(- )?(\.\.\.|…)[ \t]{0,200}$/m };

function find(id: string, form: RegExp, text: string, from: number, to: number): Notice | undefined {
  const match = form.exec(text.slice(from, to));
  if (!match) return undefined;
  const start = from + match.index;
  return { id, pattern: `(?${form.flags})${form.source}`, start, end: start + match[0].length };
}

export function findNotices(text: string): Notice[] {
  const tail = Math.max(0, text.length - EDGE_CHARS);
  const atEdges = Object.entries(FORMS).flatMap(([id, form]) =>
    [find(id, form, text, 0, EDGE_CHARS), tail > 0 && find(id, form, text, tail, text.length)].filter(
      (notice) => !!notice,
    ),
  );
  const ellipsis = text.includes("\n") && find(ELLIPSIS.id, ELLIPSIS.form, text, 0, text.length);
  return ellipsis ? [...atEdges, ellipsis] : atEdges;
}
