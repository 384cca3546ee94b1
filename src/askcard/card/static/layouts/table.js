/* Made by `make js`. Do not edit. */
import{Button as I,choice as O,Html as g,isPlainEnter as Q,isTyping as R,Question as V,text as B,typeInto as F,uniqueId as E,useEach as U,useLayoutEffect as j,useMemo as _,useRef as M,useState as z}from"askcard:shell";import{Fragment as Y,jsx as e,jsxs as u}from"askcard:shell";var D=200,N=72,W=`
.ac-table { --ac-vh: 1vh; max-height: max(320px, 60vh); overflow: hidden auto; border: 1px solid var(--ac-line);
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
.ac-wraps .ac-cell .ac-label { display: block }`,T=(t,o)=>t.questions[o].control;function X(t,o){let n=`.ac-mark[data-column="${t.dataset.column}"]`,p=[...t.closest("table")?.querySelectorAll(n)??[]];p[p.indexOf(t)+o]?.focus()}function K({store:t,handles:o,at:n,heads:p}){let{text_html:q,note_html:b,header:v,required:k}=t.questions[n],l=T(t,n),[i,w]=[t.answer(n),t.problems[n]??""],h=_(()=>({text:E(),problem:E()}),[]),m=M(null),C=M(null),[a,c]=z(!1),r=a||!!i.text||i.several,x=l.multi||i.several,y=s=>t.edit(n,s),$={view:l,state:i,edit:y,problem:w,ids:h,handle:C,store:t,at:n},S=()=>m.current?.querySelector("textarea");function P(s,d){let f=x?i.picks.filter(L=>L!==s):[];y({picks:d&&i.picks.includes(s)?f:[...f,s]})}function A(){return m.current?.lastElementChild?.removeAttribute("hidden"),c(!0),S()}o[n]={focusTarget:()=>i.text&&w?S():m.current?.querySelector("input"),onKey(s,d){if(!m.current?.contains(d))return!1;if(R(s))return l.own_words?F(A()):t.remind("This question takes no text");if(!d.dataset.column)return!1;if(/^Arrow(Up|Down)$/.test(s.key))X(d,s.key==="ArrowUp"?-1:1);else if(s.key===" "&&d.matches("[type=radio]:checked"))d.click();else return Q(s)&&!t.isDone(n)&&!t.reminder&&t.remind("Space picks");return!0}};let H=[v,k&&"Required"].filter(Boolean).join(" · ");return u("tbody",{class:"ac-row",ref:m,onFocusIn:()=>n!==t.draft.index&&t.go(n),children:[u("tr",{children:[u("th",{scope:"row",children:[H&&e("bdi",{class:"ac-topic",children:H}),e(g,{name:"question",html:q,id:h.text}),b&&e(g,{name:"note",html:b}),e("div",{class:"ac-problem",id:h.problem,role:"alert",children:w||null})]}),l.options.map(({label_html:s,recommended:d},f)=>e("td",{children:u("label",{class:"ac-cell","data-recommended":d,title:d?"Recommended":void 0,children:[e("input",{class:"ac-mark",type:x?"checkbox":"radio",name:h.text,checked:i.picks.includes(f),"data-column":f,"aria-labelledby":`${p}-${f}`,"aria-describedby":`${h.text} ${d?`${p}-key`:""}`,onClick:({detail:L})=>P(f,x||L<2)}),e(g,{name:"label",html:s,"aria-hidden":!0})]})})),e("td",{children:(l.own_words||l.allow_several)&&e("button",{type:"button",class:"ac-more",title:"Add a note","aria-describedby":h.text,"aria-expanded":r,onClick:()=>a&&!i.text?c(!1):A()?.focus(),children:e("svg",{viewBox:"0 0 16 16","aria-hidden":"true",children:e("path",{d:"M2.5 13.5l.7-3L11 2.7 13.3 5 5.5 12.8zM9.5 4.2l2.3 2.3"})})})})]}),e("tr",{hidden:!r,children:e("td",{colSpan:l.options.length+2,children:u("div",{class:"ac-beside",children:[l.own_words&&e(B.Field,{...$,view:l.own_words,problem:i.text&&w}),O.Accessory&&e(O.Accessory,{...$})]})})})]})}function G(t){let{store:o}=t,{rows:n}=o.showing.request,{options:p,multi:q}=T(o,n[0]),b=_(E,[]),v=M(null),[k,l]=z(!1);j(()=>{let a=D+N*p.length,c=v.current,r=new ResizeObserver(()=>l(c.offsetWidth<a));return r.observe(c),()=>r.disconnect()},[]);let i=a=>o.answer(a).picks,w=a=>n.every(c=>i(c).includes(a));function h(a){if(o.sending)return;let c=w(a)?[]:[a],r=o.draft.answers.map((x,y)=>{if(!n.includes(y))return x;o.problems[y]="";let $=q?i(y).filter(S=>S!==a):[];return{...x,skipped:!1,picks:[...$,...c]}});o.change({answers:r})}let m=U(o,a=>n.includes(a)?e(K,{...t,at:a,heads:b}):e("tbody",{onFocusIn:()=>a!==o.draft.index&&o.go(a),children:e("tr",{children:e("td",{colSpan:p.length+2,children:e(V,{...t,at:a})})})})),C=`${Math.min(16,60/p.length)}%`;return u(Y,{children:[e("div",{class:`ac-table ${k?"ac-wraps":""}`,ref:v,children:u("table",{children:[e("thead",{children:u("tr",{children:[e("td",{}),p.map(({label_html:a,description_html:c},r)=>u("th",{scope:"col",style:k?void 0:{width:C},children:[e(g,{name:"label",html:a,id:`${b}-${r}`}),c&&e(g,{name:"description",html:c}),e(I,{look:"quiet",text:w(r)?"Clear all":"Set all",id:`${b}-all${r}`,"aria-labelledby":`${b}-all${r} ${b}-${r}`,onClick:({detail:x})=>x<2&&h(r)})]})),e("td",{style:{width:"34px"}})]})}),m]})}),n.some(a=>T(o,a).options.some(c=>c.recommended))&&e("div",{class:"ac-key",id:`${b}-key`,children:"Recommended"})]})}var J={Questions:G,isPaged:!1,styles:W},ee=J;export{ee as default};
