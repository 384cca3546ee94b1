import { expect, test } from "vitest";
import type { Draft } from "../src/protocol";
import { withoutSecrets } from "../src/secrets";

function stored(state: object, is_secret = false) {
  const draft = { token: "t", message: "", answers: [state] } as unknown as Draft;
  const kept = withoutSecrets(draft, [{ is_secret }]);
  expect(kept.token).toBe("t");
  return kept.answers[0];
}

test.each([
  ["postgres://me:p@ss@db/shop", "postgres://me:@db/shop"],
  ['{"api_key": "abc", "n": 1}', '{"api_key": "", "n": 1}'],
  ["curl -H 'Authorization: Bearer abc'", "curl -H 'Authorization: '"],
  ["mysql --password abc shop", "mysql --password  shop"],
])("a secret is left out of %s", (text, kept) => {
  expect(stored({ text })).toEqual({ text: kept });
});

test.each(["max_tokens=5 tokenizer=bert", "token = get_token()", "db://me:••••••@host:80/a"])(
  "%s is stored whole",
  (text) => expect(stored({ text })).toEqual({ text }),
);

test("an answer or an edit that is itself a secret is left out", () => {
  expect(stored({ text: "abc" }, true)).toEqual({ text: "" });
  expect(stored({ edits: { token: "abc", table: "t" } })).toEqual({ edits: { table: "t" } });
});
