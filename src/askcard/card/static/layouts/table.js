/* Made by `make js`. Do not edit. */
import{arrowStep as z,Button as F,choice as I,Html as g,isPlainEnter as V,isTyping as B,moveAmong as D,Question as U,text as j,typeInto as N,uniqueId as E,useEach as W,useLayoutEffect as X,useMemo as O,useRef as T,useState as Q}from"askcard:shell";var _=t=>new DOMParser().parseFromString(t,"text/html").body.textContent;import{Fragment as ae,jsx as e,jsxs as h}from"askcard:shell";var K=200,G=72,J=`
.ac-table { --ac-vh: 1vh; max-height: max(320px, 60 * var(--ac-vh)); overflow: hidden auto; border: 1px solid var(--ac-line);
  border-radius: 6px; scrollbar-width: thin; scrollbar-color: #8888 transparent; scroll-padding: 80px 0 8px }
.ac-table > table { width: 100%; border-spacing: 0; table-layout: fixed; font: inherit }
.ac-table > table > * > tr > * { padding: 0; font-weight: 400; text-align: center }
.ac-table > table > thead { position: sticky; top: 0; z-index: 1; background: var(--ac-tile);
  box-shadow: 0 1px var(--ac-line) }
.ac-table > table > thead > tr > * { padding: 6px 4px; vertical-align: bottom; overflow-wrap: break-word }
.ac-table thead .ac-label { display: block; font-weight: 500 }
.ac-table thead .ac-description { margin: 0 0 2px; font-size: var(--ac-xs) }
.ac-card .ac-table thead .ac-quiet { color: var(--ac-accent) }
.ac-table > table > tbody + tbody { box-shadow: 0 -1px var(--ac-line) }
.ac-table .ac-row:is(:hover, :focus-within) { background: var(--ac-tile) }
.ac-table > table > tbody > tr > :is(th, [colspan]) { padding: 5px 10px; text-align: start }
.ac-row .ac-question { font-weight: 400 }
.ac-row .ac-note { margin: 0; font-size: var(--ac-sm) }
.ac-row .ac-topic { display: block; letter-spacing: 0 }
.ac-row .ac-problem { min-height: 0; margin: 0 }
.ac-cell { display: flex; flex-wrap: wrap; align-items: center; justify-content: center; gap: 0 6px; min-height: 26px;
  margin: 2px; border-radius: 6px; cursor: pointer }
.ac-cell:is(:hover, :has(:checked)) { background: var(--ac-tint) }
.ac-cell .ac-label { display: none }
.ac-cell[data-recommended="true"] { outline: 1px dashed var(--ac-accent); outline-offset: -1px }
.ac-key { margin-top: -6px; color: var(--ac-muted); font-size: var(--ac-xs) }
.ac-key::before { content: ""; display: inline-block; width: 16px; height: 10px; margin-inline-end: 6px;
  border: 1px dashed var(--ac-accent); border-radius: 3px; vertical-align: -1px }
.ac-card .ac-more { width: 26px; height: 26px; padding: 5px; border: 0; background: none; color: var(--ac-muted);
  vertical-align: middle }
.ac-card .ac-more:is(:hover, [aria-expanded="true"]) { color: var(--ac-accent) }
.ac-more svg { display: block; fill: none; stroke: currentColor; stroke-width: 1.2; stroke-linejoin: round }
.ac-beside { display: flex; flex-wrap: wrap; align-items: center; gap: 4px 12px; padding-bottom: 3px }
.ac-card .ac-beside .ac-input { flex: 1 200px }
.ac-wraps > table, .ac-wraps > table > *, .ac-wraps > table > * > tr > [colspan] { display: block; width: 100% }
.ac-wraps > table > * > tr { display: flex; flex-wrap: wrap; align-items: center; gap: 4px; padding: 4px 8px 8px }
.ac-wraps > table > thead { position: static }
.ac-wraps > table > * > tr[hidden] { display: none }
.ac-wraps > table > thead > tr > td { display: none }
.ac-wraps > table > thead > tr > th { flex: 1 auto; padding: 4px 4px 0 }
.ac-wraps > table > tbody > tr > :is(th, [colspan]) { width: 100%; padding: 2px }
.ac-wraps .ac-row .ac-question { font-weight: 500 }
.ac-wraps .ac-cell { margin: 0; padding: 2px 10px 2px 8px; border: 1px solid var(--ac-line) }
.ac-wraps .ac-cell:has(:checked) { border-color: var(--ac-accent) }
.ac-wraps .ac-cell .ac-label { display: block }`,P=(t,n)=>t.questions[n].control;function Y(t,n){let o=`.ac-mark[data-column="${t.dataset.column}"]`,p=[...t.closest("table")?.querySelectorAll(o)??[]];p[p.indexOf(t)+n]?.focus()}function Z({store:t,handles:n,at:o,heads:p,names:L}){let{text_html:k,note_html:y,header:v,required:S}=t.questions[o],d=P(t,o),[s,m]=[t.answer(o),t.problems[o]??""],x=O(()=>({text:E(),problem:E()}),[]),w=T(null),M=T(null),[a,c]=Q(!1),i=a||!!s.text||s.several,b=d.multi||s.several,f=r=>t.edit(o,r),q={view:d,state:s,edit:f,problem:m,ids:x,handle:M,store:t,at:o},C=()=>w.current?.querySelector("textarea");function $(r,l){let u=b?s.picks.filter(A=>A!==r):[];f({picks:l&&s.picks.includes(r)?u:[...u,r]})}function H(){return w.current?.lastElementChild?.removeAttribute("hidden"),c(!0),C()}n[o]={focusTarget:()=>s.text&&m?C():w.current?.querySelector("input"),onKey(r,l){if(!w.current?.contains(l))return!1;if(B(r))return d.own_words?N(H()):t.remind("This question takes no text");if(!l.dataset.column)return!1;if(/^Arrow(Up|Down)$/.test(r.key))Y(l,r.key==="ArrowUp"?-1:1);else if(z(r)){let u=D([...w.current.querySelectorAll(".ac-mark")],l,z(r));b||$(u,!1)}else if(r.key===" "&&l.matches("[type=radio]:checked"))l.click();else return V(r)&&!t.isDone(o)&&!t.reminder&&t.remind("Space picks");return!0}};let R=[v,S&&"Required"].filter(Boolean).join(" · ");return h("tbody",{class:"ac-row",ref:w,onFocusIn:()=>o!==t.draft.index&&t.go(o),children:[h("tr",{children:[h("th",{scope:"row",children:[R&&e("bdi",{class:"ac-topic",children:R}),e(g,{name:"question",html:k,id:x.text}),y&&e(g,{name:"note",html:y}),e("div",{class:"ac-problem",id:x.problem,role:"alert",children:m||null})]}),d.options.map(({label_html:r,recommended:l},u)=>e("td",{children:h("label",{class:"ac-cell","data-recommended":l,title:l?"Recommended":void 0,children:[e("input",{class:"ac-mark",type:b?"checkbox":"radio",name:x.text,checked:s.picks.includes(u),"data-column":u,"aria-label":L[u],"aria-describedby":`${x.text} ${l?`${p}-key`:""}`,onClick:({detail:A})=>$(u,b||A<2)}),e(g,{name:"label",html:r,"aria-hidden":!0})]})})),e("td",{children:(d.own_words||d.allow_several)&&e("button",{type:"button",class:"ac-more",title:"Add a note","aria-describedby":x.text,"aria-expanded":i,onClick:()=>a&&!s.text?c(!1):H()?.focus(),children:e("svg",{viewBox:"0 0 16 16","aria-hidden":"true",children:e("path",{d:"M2.5 13.5l.7-3L11 2.7 13.3 5 5.5 12.8zM9.5 4.2l2.3 2.3"})})})})]}),e("tr",{hidden:!i,children:e("td",{colSpan:d.options.length+2,children:h("div",{class:"ac-beside",children:[d.own_words&&e(j.Field,{...q,view:d.own_words,problem:s.text&&m}),I.Accessory&&e(I.Accessory,{...q})]})})})]})}function ee(t){let{store:n}=t,{rows:o}=n.showing.request,{options:p,multi:L}=P(n,o[0]),k=O(E,[]),y=O(()=>p.map(({label_html:a})=>_(a)),[]),v=T(null),[S,d]=Q(!1);X(()=>{let a=K+G*p.length,c=v.current,i=new ResizeObserver(()=>d(c.offsetWidth<a));return i.observe(c),()=>i.disconnect()},[]);let s=a=>n.answer(a).picks,m=a=>o.every(c=>s(c).includes(a));function x(a){if(n.sending)return;let c=m(a)?[]:[a],i=n.draft.answers.map((b,f)=>{if(!o.includes(f))return b;n.problems[f]="";let q=L?s(f).filter(C=>C!==a):[];return{...b,skipped:!1,picks:[...q,...c]}});n.change({answers:i})}let w=W(n,a=>o.includes(a)?e(Z,{...t,at:a,heads:k,names:y}):e("tbody",{onFocusIn:()=>a!==n.draft.index&&n.go(a),children:e("tr",{children:e("td",{colSpan:p.length+2,children:e(U,{...t,at:a})})})})),M=`${Math.min(16,60/p.length)}%`;return h(ae,{children:[e("div",{class:`ac-table ${S?"ac-wraps":""}`,ref:v,children:h("table",{children:[e("thead",{children:h("tr",{children:[e("td",{}),p.map(({label_html:a,description_html:c},i)=>h("th",{scope:"col",style:S?void 0:{width:M},children:[e(g,{name:"label",html:a}),c&&e(g,{name:"description",html:c}),e(F,{look:"quiet",text:m(i)?"Clear all":"Set all","aria-label":`${m(i)?"Clear":"Set"} all ${y[i]}`,onClick:({detail:b})=>b<2&&x(i)})]})),e("td",{style:{width:"34px"}})]})}),w]})}),o.some(a=>P(n,a).options.some(c=>c.recommended))&&e("div",{class:"ac-key",id:`${k}-key`,children:"Recommended"})]})}var te={Questions:ee,isPaged:!1,styles:J},ce=te;export{ce as default};
