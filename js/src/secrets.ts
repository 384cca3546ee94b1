// Keeps typed secrets out of the browser's storage. The kernel holds the whole draft in memory.
// The patterns follow model/secrets.py, which cannot be asked: the kernel may be busy or gone.
import type { Draft, QuestionView } from "./protocol";

const NAME =
  /pass(?:word|wd|phrase|code)\w*|pwd|secret\w*|credentials?|authorization|auth|cookie|token|(?:api|access|private|signing|encryption)[_ -]?key/
    .source;
const SECRET_NAME = new RegExp(`(?:${NAME})$`, "i");
const NAMED_VALUE = new RegExp(
  `((?:${NAME})["']?\\]?[ \\t]*[=:][ \\t]*|--[\\w-]*(?:${NAME})[ \\t]+)` +
    `("[^"\\n]*"?|'[^'\\n]*'?|(?:(?:Bearer|Basic) +)?[^\\s"'&;,()[\\]{}]+(?![^\\s"'&;,)\\]}]))`,
  "gi",
);
const URL_PASSWORD = /(:\/\/[^\s:/?#"']*:)(?!\d+[/?#])((?:(?!:\/\/)[^\s"])+)(?=@)/g;
// Python put it there, and will put the secret back.
const MASK = /^(?:(?:Bearer|Basic) +)?["']?•••\d*•••["']?$/;

function dropSecret(whole: string, lead: string, secret: string) {
  const quote = /^["']/.exec(secret)?.[0] ?? "";
  return MASK.test(secret) ? whole : lead + quote + quote;
}

export function withoutSecrets(draft: Draft, questions: Pick<QuestionView, "is_secret">[]): Draft {
  const answers = draft.answers.map((state, at) =>
    questions[at]?.is_secret && !MASK.test(Reflect.get(state, "text"))
      ? { ...state, text: "" }
      : state,
  );
  return JSON.parse(JSON.stringify({ ...draft, answers }), (name, value) => {
    if (typeof value !== "string") return value;
    if (SECRET_NAME.test(name) && value !== draft.token && !MASK.test(value)) return undefined;
    return value.replace(URL_PASSWORD, dropSecret).replace(NAMED_VALUE, dropSecret);
  });
}
