/* Made by `make js`. Do not edit. */

export interface Protocol {
  card_state: CardState;
  from_browser: Presence | Action;
  verdict: Verdict;
  footer_state: FooterState;
  footer_event: FooterEvent;
}
/**
 * The synced traits.
 */
export interface CardState {
  stylesheet: string;
  asking: Asking;
  draft: Draft;
  endings: Ending[];
  endings_seen: number;
}
/**
 * One showing of a request. `token` tells it from another showing of the same request.
 */
export interface Asking {
  token: string;
  request: RequestView;
  look: Look;
  storage_key: string;
  fingerprint: string;
  spent_token: string;
  waiting: boolean;
}
export interface RequestView {
  title: string;
  before_html: string;
  after_html: string;
  questions: QuestionView[];
}
export interface QuestionView {
  header: string;
  eyebrow: string;
  text_html: string;
  note_html: string;
  options: OptionView[];
  multi: boolean;
  allow_several: boolean;
  allow_custom: boolean;
  required: boolean;
  has_rules: boolean;
  placeholder: string;
}
export interface OptionView {
  marker: string;
  label_html: string;
  description_html: string;
  preview_html: string;
  recommended: boolean;
}
export interface Look {
  raised: boolean;
  stable_position: boolean;
  chime: boolean;
}
/**
 * Of two drafts the higher `revision` is the newer. `message` is said on declining.
 *
 * `token` names the showing that the draft belongs to, so it cannot leak into the next one.
 */
export interface Draft {
  token: string;
  revision: number;
  index: number;
  answers: DraftAnswer[];
  message: string;
  restored: boolean;
}
/**
 * `picks` are positions. A skipped question keeps its picks and text, but sends neither.
 */
export interface DraftAnswer {
  picks: number[];
  text: string;
  skipped: boolean;
  several: boolean;
}
/**
 * Python's word that the asking with this token is over.
 */
export interface Ending {
  token: string;
  record_html: string;
  keep_draft: boolean;
  by_person: boolean;
}
/**
 * `loaded`: a page runs the card's script. `unused`: it shows the settled card nowhere.
 */
export interface Presence {
  type: "loaded" | "unused";
}
/**
 * It carries its whole draft, so it never depends on a trait update having arrived first.
 */
export interface Action {
  type: "check" | "submit" | "decline";
  id: string;
  draft: Draft;
}
/**
 * The reply to an action that did not end the asking: a problem a question, or one overall.
 */
export interface Verdict {
  type: "verdict";
  id: string;
  problems: string[];
  problem: string;
}
/**
 * The synced traits of the first-use footer. `choices` maps a value to its wording.
 */
export interface FooterState {
  permission: string;
  choices: {
    [k: string]: string;
  };
}
export interface FooterEvent {
  type: "drawn" | "chosen" | "open_settings";
  permission: string;
}
