/* Made by `make js`. Do not edit. */

export interface Protocol {
  card_state: CardState;
  from_browser: Presence | DraftUpdate | Action | PreviewWanted | Exchange;
  earlier_output: EarlierOutput;
  verdict: Verdict;
  change_state: ChangeState;
  change_event: ChangeEvent;
  preview: Preview;
  footer_state: FooterState;
  footer_event: FooterEvent;
  settings: SettingsView | SettingsEvent | SettingsReply;
  rows: ReviewView | GridQuery;
  controls:
    | ApprovalState
    | ApprovalView
    | ChoiceState
    | ChoiceView
    | DecisionState
    | ManyView
    | MessageView
    | ReviewState
    | ReviewView
    | SliderView
    | TextState
    | TextView
    | WidgetState
    | WidgetView;
}
export interface CardState {
  view_id: string;
  shell: string;
  parts: {
    [k: string]: string;
  };
  stylesheet: string;
  showing: Showing;
  has_draft: boolean;
  endings: Ending[];
  endings_seen: number;
}
export interface Showing {
  token: string;
  request: RequestView;
  first_draft: Draft;
  look: Look;
  storage_key: string;
  fingerprint: string;
  spent_token: string;
  waiting: boolean;
  run: CellRun | null;
  caller: string;
  summary: string;
  offer: OfferView | null;
  plain_speak: PlainSpeak | null;
}
export interface RequestView {
  heading: string;
  title: string;
  before_html: string;
  after_html: string;
  questions: QuestionView[];
  layout: string;
  rows: number[];
  has_preview: boolean;
}
export interface QuestionView {
  header: string;
  eyebrow: string;
  text_html: string;
  note_html: string;
  required: boolean;
  has_rules: boolean;
  is_secret: boolean;
  control: ControlView;
  start: ControlState;
}
export interface ControlView {
  kind: string;
}
export interface ControlState {
  skipped: boolean;
}
export interface Draft {
  token: string;
  revision: number;
  index: number;
  answers: ControlState[];
  message: string;
  restored: boolean;
}
export interface Look {
  raised: boolean;
  stable_position: boolean;
  chime: boolean;
  desktop: boolean;
  can_finish: boolean;
}
export interface CellRun {
  id: string;
  cell_id: string;
  client: string;
  requested_at: number;
  draft_alias: string;
  page_alias: string;
  inode: string;
}
export interface OfferView {
  answers: OfferedAnswer[];
  day: string;
  reason: string;
  advice: string;
  is_filled_in: boolean;
}
export interface OfferedAnswer {
  at: number;
  state: ControlState | null;
  untouched: ControlState;
  answer_html: string;
  wording: string;
}
export interface PlainSpeak {
  other_view: "" | "original" | "reworded";
  other_key: string;
  notice: string;
}
export interface Ending {
  token: string;
  record_html: string;
  record_text: string;
  keep_draft: boolean;
  by_person: boolean;
}
export interface Presence {
  type: "loaded" | "unused" | "following" | "missed" | "cleared" | "undrawn";
}
export interface DraftUpdate {
  type: "draft";
  draft: Draft;
}
export interface Action {
  type: "check" | "submit" | "decline" | "switch";
  id: string;
  draft: Draft;
  sent_at: number;
}
export interface PreviewWanted {
  type: "preview";
  id: string;
  token: string;
  at: number;
  position: number;
  draft: Draft | null;
  mime_types: string[];
}
export interface Exchange {
  type: "exchange";
  id: string;
  token: string;
  at: number;
  data: unknown;
}
export interface EarlierOutput {
  type: "earlier_output";
  mark: string;
  messages: [unknown, unknown][];
}
export interface Verdict {
  type: "verdict";
  id: string;
  problems: string[];
  problem: string;
  readings: string[];
}
export interface ChangeState {
  prefix: string;
  changes: {
    [k: string]: ChangeView;
  };
}
export interface ChangeView {
  card_id: string;
  outcome_html: string;
  is_gone: boolean;
}
export interface ChangeEvent {
  type: "open" | "cancel";
  token: string;
}
export interface Preview {
  type: "preview";
  id: string;
  html: string | null;
  charts: {
    [k: string]: unknown;
  }[];
  ask_again: boolean;
}
export interface FooterState {
  view_id: string;
  permission: string;
  choices: {
    [k: string]: string;
  };
  confirmation: string;
  can_undo: boolean;
}
export interface FooterEvent {
  type: "drawn" | "chosen" | "undo" | "open_settings";
  permission: string;
}
export interface SettingsView {
  profile: string;
  profiles: string[];
  active_profile: string;
  can_delete: boolean;
  permission: string;
  permissions: {
    [k: string]: string;
  };
  switches: Switch[];
  remark: string;
  problem: string;
}
export interface Switch {
  name: string;
  wording: string;
  is_on: boolean;
  detail: string | null;
}
export interface SettingsEvent {
  type: "show" | "set" | "use" | "create" | "delete";
  profile: string;
  changes: {
    [k: string]: string | boolean;
  };
}
export interface SettingsReply {
  notice: string;
  is_error: boolean;
}
export interface ReviewView {
  kind: string;
  basis: string;
  count: number;
  settled: number;
  offered: number;
  remark: string;
  columns: ColumnView[];
  labels: string[];
  descriptions: {
    [k: string]: string;
  };
  keys: string[];
  unique: boolean;
  taken: {
    [k: string]: number;
  };
  sides: string[];
  fields: FieldView[];
  has_preview: boolean;
  has_suggestions: boolean;
  page_size: number;
  listing: Listing;
  first_page: GridReply;
}
export interface ColumnView {
  name: string;
  is_number: boolean;
  is_editable: boolean;
}
export interface FieldView {
  name: string;
  columns: number[];
}
export interface Listing {
  id: string;
  search: string;
  sort: number | null;
  descending: boolean;
  only_undecided: boolean;
}
export interface GridReply {
  count: number;
  rows: RowView[];
  state: ReviewState | null;
  text: string;
}
export interface RowView {
  position: number;
  name: string;
  cells: (string | null)[];
  start: RowDraft;
  offer: RowDraft | null;
  suggestion: number | null;
  originals: {
    [k: string]: string;
  };
  problems: {
    [k: string]: string;
  };
  readings: {
    [k: string]: string;
  };
  pieces: {
    [k: string]: string[];
  };
}
export interface RowDraft {
  hash: string;
  verdict: number | null;
  note: string;
  edits: {
    [k: string]: string;
  };
}
export interface ReviewState {
  skipped: boolean;
  basis: string;
  steps: ReviewStep[];
  undone: number;
}
export interface ReviewStep {
  rows: {
    [k: string]: RowDraft;
  };
  bulk: string;
  bulk_hashes: string;
  gained: number;
}
export interface GridQuery {
  want: "page" | "cell" | "carry" | "set" | "suggested" | "offered";
  state: ReviewState;
  listing: Listing;
  start: number;
  target: number;
}
export interface ApprovalState {
  skipped: boolean;
  decision: "" | "Approve" | "Reject";
  always: boolean;
  text: string;
  edits: {
    [k: string]: string;
  };
}
export interface ApprovalView {
  kind: "approval";
  action: string;
  reason: string;
  warning: string;
  sections: SectionView[];
  editable: EditView[];
  can_allow: boolean;
  has_secrets: boolean;
  has_objects: boolean;
}
export interface SectionView {
  name: string;
  lines_html: string[];
}
export interface EditView {
  name: string;
  text: string;
}
export interface ChoiceState {
  skipped: boolean;
  picks: number[];
  text: string;
  several: boolean;
}
export interface ChoiceView {
  kind: string;
  options: OptionView[];
  multi: boolean;
  ordered: boolean;
  allow_several: boolean;
  own_words: TextView | null;
}
export interface OptionView {
  marker: string;
  label_html: string;
  description_html: string;
  preview_html: string;
  recommended: boolean;
}
export interface TextView {
  kind: string;
  placeholder: string;
  roomy: boolean;
}
export interface DecisionState {
  skipped: boolean;
  picks: number[];
  text: string;
  several: boolean;
  later: boolean;
}
export interface ManyView {
  kind: string;
  options: OptionView[];
  multi: boolean;
  ordered: boolean;
  allow_several: boolean;
  own_words: TextView | null;
  labels: string[];
  rich: {
    [k: string]: OptionView;
  };
  has_previews: boolean;
}
export interface MessageView {
  kind: string;
  placeholder: string;
  roomy: boolean;
}
export interface SliderView {
  kind: string;
  placeholder: string;
  roomy: boolean;
  low: number;
  high: number;
  step: number;
}
export interface TextState {
  skipped: boolean;
  text: string;
}
export interface WidgetState {
  skipped: boolean;
  value: string | null;
  shows: string;
  read_in: string;
}
export interface WidgetView {
  kind: string;
  model_id: string;
  shows: string;
  reading: WidgetReading;
}
export interface WidgetReading {
  value: string | null;
  line: string;
  is_problem: boolean;
}
