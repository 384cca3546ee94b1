/* Made by `make js`. Do not edit. */
import{arrowStep as P,Button as B,choice as R,Html as g,highlight as I,isPlainEnter as V,moveAmong as D,openFilter as F,pick as j,Question as W,Remarks as N,text as X,textOf as K,uniqueId as C,useEach as G,useLayoutEffect as J,useMemo as T,useRef as A,useState as z}from"askcard:shell";import{Fragment as re,jsx as a,jsxs as u}from"askcard:shell";var Y=200,Z=72,ee=`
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
.ac-card .ac-table thead [aria-disabled="true"] { color: var(--ac-edge); text-decoration: none; cursor: default }
.ac-table > table > tbody + tbody { box-shadow: 0 -1px var(--ac-line) }
.ac-table .ac-row:is(:hover, :focus-within) { background: var(--ac-tile) }
.ac-table > table > tbody > tr > :is(th, [colspan]) { padding: 5px 10px; text-align: start }
.ac-row .ac-question { font-weight: 400 }
.ac-row .ac-note { margin: 0; font-size: var(--ac-sm) }
.ac-row .ac-topic { display: block; letter-spacing: 0 }
.ac-row .ac-remarks { margin-top: 2px }
.ac-cell { display: flex; flex-wrap: wrap; align-items: center; justify-content: center; gap: 0 6px; min-height: 26px;
  margin: 2px; border-radius: 6px; cursor: pointer }
.ac-cell:is(:hover, :has(:checked)) { background: var(--ac-tint) }
.ac-cell .ac-label { display: none }
.ac-cell[data-recommended="true"] { outline: 1px dashed var(--ac-accent); outline-offset: -1px }
.ac-cell[data-named] { outline: 2px solid var(--ac-accent); outline-offset: -2px; background: var(--ac-tint) }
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
.ac-wraps .ac-cell .ac-label { display: block }`,v=(e,o)=>e.questions[o].control;function te(e,o){let n=`.ac-mark[data-column="${e.dataset.column}"]`,i=[...e.closest("table")?.querySelectorAll(n)??[]];i[i.indexOf(e)+o]?.focus()}function ae({store:e,handles:o,at:n,heads:i,names:b}){let{text_html:h,note_html:m,header:w,required:x}=e.questions[n],c=v(e,n),[d,t]=[e.answer(n),e.problems[n]??""],r=T(()=>({text:C(),problem:C()}),[]),s=A(null),y=A(null),[k,S]=z(!1),E=k||!!d.text||d.several,q=c.multi||d.several,Q=e.meaning(n),L={view:c,state:d,edit:l=>e.edit(n,l),problem:t,ids:r,handle:y,store:e,at:n},M=()=>s.current?.querySelector("textarea"),$=(l,p)=>j(e,n,l,p);function H(){return s.current?.lastElementChild?.removeAttribute("hidden"),S(!0),M()}o[n]={focusTarget:()=>d.text&&t?M():s.current?.querySelector("input"),typingTarget:()=>c.own_words?H():F(e,n,s.current),afterTaking(){n===e.questions.length-1?s.current?.querySelector(":checked")?.focus():o[n+1]?.focusTarget?.()?.focus(),S(!1)},onKey(l,p){if(!s.current?.contains(p)||!p.dataset.column)return!1;if(/^Arrow(Up|Down)$/.test(l.key))te(p,l.key==="ArrowUp"?-1:1);else if(P(l)){let f=D([...s.current.querySelectorAll(".ac-mark")],p,P(l));q||$(f,!1)}else if(l.key===" "&&p.matches("[type=radio]:checked"))p.click();else return V(l)&&!e.isDone(n)&&!e.reminder&&e.remind("Space picks");return!0}};let O=[w,x&&"Required"].filter(Boolean).join(" · ");return u("tbody",{class:"ac-row",ref:s,onFocusIn:()=>n!==e.draft.index&&e.go(n),children:[u("tr",{children:[u("th",{scope:"row",children:[O&&a("bdi",{class:"ac-topic",children:O}),a(g,{name:"question",html:h,id:r.text}),m&&a(g,{name:"note",html:m}),a(N,{...L})]}),c.options.map(({label_html:l,recommended:p},f)=>a("td",{children:u("label",{class:"ac-cell",...I(Q,f),"data-recommended":p,title:p?"Recommended":void 0,children:[a("input",{class:"ac-mark",type:q?"checkbox":"radio",name:r.text,checked:d.picks.includes(f),"data-column":f,"aria-label":b[f],"aria-describedby":`${r.text} ${p?`${i}-key`:""}`,onClick:({detail:U})=>$(f,q||U<2)}),a(g,{name:"label",html:l,"aria-hidden":!0})]})})),a("td",{children:(c.own_words||c.allow_several)&&a("button",{type:"button",class:"ac-more",title:"Add a note","aria-describedby":r.text,"aria-expanded":E,onClick:()=>k&&!d.text?S(!1):H()?.focus(),children:a("svg",{viewBox:"0 0 16 16","aria-hidden":"true",children:a("path",{d:"M2.5 13.5l.7-3L11 2.7 13.3 5 5.5 12.8zM9.5 4.2l2.3 2.3"})})})})]}),a("tr",{hidden:!E,children:a("td",{colSpan:c.options.length+2,children:u("div",{class:"ac-beside",children:[c.own_words&&a(X.Field,{...L,view:c.own_words,problem:d.text&&t}),R.Accessory&&a(R.Accessory,{...L})]})})})]})}var _=new WeakSet;function ne({store:e,column:o,name:n}){let{rows:i}=e.showing.request,b=t=>e.answer(t).picks,h=t=>_.has(e.answer(t))&&!e.meaning(t),m=t=>!e.isDone(t)&&!e.meaning(t),w=i.filter(t=>h(t)&&b(t).includes(o)),x=i.filter(t=>m(t)||h(t)&&v(e,t).multi),c=w.length>0;function d(){let t=[...e.draft.answers];for(let r of c?w:x){let s=b(r).filter(k=>k!==o),y={...e.answer(r),picks:c?s:[...s,o]};_.add(y),t[r]=y,e.problems[r]=""}e.change({answers:t})}return a(B,{look:"quiet",text:c?"Undo":"Set all","aria-label":c?`Undo set all ${n}`:`Set all ${n}`,title:c?void 0:`Sets the undecided rows: ${x.length} of ${i.length}`,held:e.sending||!(c||x.length),onClick:({detail:t})=>t<2&&d()})}function oe(e){let{store:o}=e,{rows:n}=o.showing.request,{options:i}=v(o,n[0]),b=T(C,[]),h=T(()=>i.map(({label_html:t})=>K(t)),[]),m=A(null),[w,x]=z(!1);J(()=>{let t=Y+Z*i.length,r=m.current,s=new ResizeObserver(()=>x(r.offsetWidth<t));return s.observe(r),()=>s.disconnect()},[]);let c=G(o,t=>n.includes(t)?a(ae,{...e,at:t,heads:b,names:h}):a("tbody",{onFocusIn:()=>t!==o.draft.index&&o.go(t),children:a("tr",{children:a("td",{colSpan:i.length+2,children:a(W,{...e,at:t})})})})),d=`${Math.min(16,60/i.length)}%`;return u(re,{children:[a("div",{class:`ac-table ${w?"ac-wraps":""}`,ref:m,children:u("table",{children:[a("thead",{children:u("tr",{children:[a("td",{}),i.map(({label_html:t,description_html:r},s)=>u("th",{scope:"col",style:w?void 0:{width:d},children:[a(g,{name:"label",html:t}),r&&a(g,{name:"description",html:r}),a(ne,{store:o,column:s,name:h[s]})]})),a("td",{style:{width:"34px"}})]})}),c]})}),n.some(t=>v(o,t).options.some(r=>r.recommended))&&a("div",{class:"ac-key",id:`${b}-key`,children:"Recommended"})]})}var ce={Questions:oe,isPaged:!1,styles:ee},le=ce;export{le as default};
