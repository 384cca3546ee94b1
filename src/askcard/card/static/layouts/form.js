/* Made by `make js`. Do not edit. */
import{Button as S,controlFor as F,Html as q,Reading as j,uniqueId as L,useLayoutEffect as H,useMemo as O,useRef as g}from"askcard:shell";import{jsx as n,jsxs as m}from"askcard:shell";var P=`
.ac-form { --ac-vh: 1vh; container-type: inline-size }
.ac-form, .ac-form fieldset { display: flex; flex-direction: column; gap: 12px }
.ac-form fieldset { min-width: 0; margin: 4px 0 0; padding: 8px 0 12px; border: solid var(--ac-line);
  border-width: 1px 0 }
.ac-form fieldset:is(:last-child, :has(+ fieldset)) { padding-bottom: 0; border-bottom: 0 }
.ac-form legend { padding: 0; padding-inline-end: 8px; color: var(--ac-muted); font-size: var(--ac-xs);
  font-weight: 600; letter-spacing: .04em; text-transform: uppercase }
.ac-field { display: grid; grid-template-columns: minmax(0, 3fr) minmax(0, 7fr) 52px; align-items: start;
  gap: 4px 12px }
.ac-name { padding-top: 6px }
.ac-name .ac-note { margin-top: 1px; font-size: var(--ac-sm) }
.ac-name .ac-topic { display: block; letter-spacing: 0; font-weight: 400 }
.ac-entry { display: flex; flex-direction: column; gap: 4px; container-type: inline-size }
.ac-origin { padding-top: 7px; color: var(--ac-muted); font-size: var(--ac-xs); text-align: end }
.ac-card .ac-origin .ac-quiet { color: var(--ac-accent) }
.ac-card .ac-form .ac-field .ac-entry .ac-input { --ac-lines: 1; flex-grow: 0; height: auto; resize: none }
.ac-card .ac-entry .ac-slider { flex-wrap: nowrap }
.ac-card .ac-form .ac-field .ac-slider .ac-input { flex: 0 0 7em }
.ac-entry .ac-slider .ac-input::placeholder { color: transparent; white-space: nowrap }
.ac-entry .ac-options { display: flex; flex-wrap: wrap; gap: 6px; max-height: none; margin: 0; padding: 0;
  overflow: visible }
.ac-entry :is(.ac-marker, .ac-badge) { display: none }
.ac-entry .ac-label:has(+ .ac-badge) { margin: 0 }
.ac-entry .ac-options .ac-option { padding-inline-end: 12px }
.ac-entry .ac-reading:empty { position: absolute }
.ac-entry .ac-rows { height: 140px }
.ac-entry .ac-problem { min-height: 0; margin: 0 }
@container (max-width: 460px) {
  .ac-field { grid-template-columns: minmax(0, 1fr) auto }
  .ac-name, .ac-origin { padding-top: 0 }
  .ac-entry { grid-area: 2 / 1 / 3 / 3 }
}`,k=(e,t)=>Array.isArray(t)?t.toSorted():t,T=(e,t)=>Object.entries(e).every(([a,c])=>JSON.stringify(c,k)===JSON.stringify(t[a],k));function _({store:e,handles:t,at:a}){let{text_html:c,note_html:r,eyebrow:i,control:s,start:o}=e.questions[a],y=F(s),d=e.answer(a),x=g(null);e.isCurrent(a)||(x.current=d);let b=(x.current===d&&e.isDone(a)?e.verdictOn(a):void 0)?.problems[a]??e.problems[a]??"",l=O(()=>({text:L(),problem:L()}),[]),p=g(null),f=g(null),h=()=>f.current?.focusTarget?.()??p.current?.querySelector("input");t[a]={focusTarget:h,onKey:(u,w)=>!!p.current?.contains(w)&&(f.current?.onKey?.(u,w)??!1)},H(()=>{p.current?.querySelector("textarea")?.setAttribute("aria-labelledby",l.text)},[]);let v=u=>e.edit(a,u);function z(){v(o),h()?.focus()}return m("div",{class:"ac-field",onFocusIn:()=>a!==e.draft.index&&e.go(a),children:[m("div",{class:"ac-name",children:[n(q,{name:"question",html:c,id:l.text}),r&&n(q,{name:"note",html:r}),i&&n("bdi",{class:"ac-topic",children:i})]}),m("div",{class:"ac-entry",ref:p,children:[n(y.Field,{view:s,state:d,edit:v,problem:b,ids:l,handle:f,store:e,at:a}),n(j,{store:e,at:a}),n("div",{class:"ac-problem",id:l.problem,role:"alert",children:b||null})]}),n("div",{class:"ac-origin",children:y.isFilled(o)&&(T(o,d)?"Default":n(S,{look:"quiet",text:"Reset","aria-describedby":l.text,onClick:z}))})]})}function A(e){let{questions:t}=e.store,a=t.map((r,i)=>n(_,{...e,at:i})),c=t.flatMap(({header:r},i)=>r===t[i-1]?.header?[]:i);return n("div",{class:"ac-form",children:c.map((r,i)=>{let[s,o]=[t[r]?.header,a.slice(r,c[i+1])];return s?m("fieldset",{children:[n("legend",{children:s}),o]}):o})})}var D={Questions:A,isPaged:!1,allowsBlanks:!0,styles:P},R=D;export{R as default};
