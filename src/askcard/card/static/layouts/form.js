/* Made by `make js`. Do not edit. */
import{Button as S,controlFor as z,Html as w,Remarks as F,uniqueId as k,useLayoutEffect as H,useMemo as j,useRef as g}from"askcard:shell";import{jsx as n,jsxs as f}from"askcard:shell";var M=`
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
.ac-entry .ac-rows { height: 140px }
@container (max-width: 460px) {
  .ac-field { grid-template-columns: minmax(0, 1fr) auto }
  .ac-name, .ac-origin { padding-top: 0 }
  .ac-entry { grid-area: 2 / 1 / 3 / 3 }
}`,q=(e,a)=>Array.isArray(a)?a.toSorted():a,O=(e,a)=>Object.entries(e).every(([t,c])=>JSON.stringify(c,q)===JSON.stringify(a[t],q));function P({store:e,handles:a,at:t}){let{text_html:c,note_html:r,eyebrow:i,control:s,start:o}=e.questions[t],T=z(s),m=e.answer(t),y=g(null);e.isCurrent(t)||(y.current=m);let x=(y.current===m&&e.isDone(t)?e.verdictOn(t):void 0)?.problems[t]??e.problems[t]??"",l=j(()=>({text:k(),problem:k()}),[]),d=g(null),p=g(null),b=()=>p.current?.focusTarget?.()??d.current?.querySelector("input");a[t]={focusTarget:b,typingTarget:()=>p.current?.typingTarget?.(),afterTaking(){d.current?.querySelector(".ac-options :checked")?.focus(),p.current?.afterTaking?.()},onKey:(u,v)=>!!d.current?.contains(v)&&(p.current?.onKey?.(u,v)??!1)},H(()=>{d.current?.querySelector("textarea")?.setAttribute("aria-labelledby",l.text)},[]);let h=u=>e.edit(t,u);function L(){h(o),b()?.focus()}return f("div",{class:"ac-field",onFocusIn:()=>t!==e.draft.index&&e.go(t),children:[f("div",{class:"ac-name",children:[n(w,{name:"question",html:c,id:l.text}),r&&n(w,{name:"note",html:r}),i&&n("bdi",{class:"ac-topic",children:i})]}),f("div",{class:"ac-entry",ref:d,children:[n(T.Field,{view:s,state:m,edit:h,problem:x,ids:l,handle:p,store:e,at:t}),n(F,{store:e,at:t,ids:l,problem:x})]}),n("div",{class:"ac-origin",children:e.isFilled(t,o)&&(O(o,m)?"Default":n(S,{look:"quiet",text:"Reset","aria-describedby":l.text,onClick:L}))})]})}function _(e){let{questions:a}=e.store,t=a.map((r,i)=>n(P,{...e,at:i})),c=a.flatMap(({header:r},i)=>r===a[i-1]?.header?[]:i);return n("div",{class:"ac-form",children:c.map((r,i)=>{let[s,o]=[a[r]?.header,t.slice(r,c[i+1])];return s?f("fieldset",{children:[n("legend",{children:s}),o]}):o})})}var A={Questions:_,isPaged:!1,allowsBlanks:!0,keepsWhiteSpace:!0,styles:M},Q=A;export{Q as default};
