/* Made by `make js`. Do not edit. */
import{arrowStep as Q,Button as N,choice as U,Html as g,highlight as X,isCommand as G,isPlainEnter as B,moveAmong as J,openFilter as Y,pick as Z,Question as ee,Remarks as ae,text as te,textOf as ne,uniqueId as C,useEach as ce,useMemo as M,useRef as T,useState as oe}from"askcard:shell";import{useLayoutEffect as K,useState as j}from"askcard:shell";var $=10,_=`
.ac-frame { border: 1px solid var(--ac-line); border-radius: 6px; scrollbar-width: thin; scrollbar-color: #8888 transparent }`;function z({key:e},t){return{ArrowDown:1,ArrowUp:-1,...{PageDown:$,PageUp:-$},End:t,Home:-t}[e]}var D=(e,t)=>Math.max(0,Math.min(e,t-1));function I(e){let[t,n]=j(1/0);return K(()=>{let o=e.current,l=new ResizeObserver(()=>n(o.offsetWidth));return l.observe(o),()=>l.disconnect()},[]),t}import{Fragment as me,jsx as c,jsxs as x}from"askcard:shell";var re=200,ie=72,se=`${_}
.ac-table { --ac-vh: 1vh; max-height: max(320px, 60 * var(--ac-vh)); overflow: hidden auto; scroll-padding: 80px 0 8px }
.ac-card .ac-table > table { width: 100%; margin: 0; border-collapse: separate; border-spacing: 0;
  table-layout: fixed; color: inherit; font: inherit }
.ac-card .ac-table > table > * > tr { padding: 0; background: none; text-align: start }
.ac-card .ac-table > table > * > tr > * { padding: 0; font-weight: 400; text-align: center }
.ac-card .ac-table > table > thead { position: sticky; top: 0; z-index: 1; background: var(--ac-tile);
  border: 0; box-shadow: 0 1px var(--ac-line) }
.ac-card .ac-table > table > thead > tr > * { padding: 6px 4px; vertical-align: bottom; overflow-wrap: break-word }
.ac-table thead .ac-label { display: block; font-weight: 500 }
.ac-table thead .ac-description { margin: 0 0 2px; font-size: var(--ac-xs) }
.ac-card .ac-table thead .ac-quiet { color: var(--ac-accent) }
.ac-card .ac-table thead [aria-disabled="true"] { color: var(--ac-edge); text-decoration: none; cursor: default }
.ac-card .ac-table > table > tbody + tbody { box-shadow: 0 -1px var(--ac-line) }
.ac-card .ac-table .ac-row:is(:hover, :focus-within) { background: var(--ac-tile) }
.ac-card .ac-table > table > tbody > tr > :is(th, [colspan]) { padding: 5px 10px; text-align: start }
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
.ac-card .ac-wraps > table, .ac-card .ac-wraps > table > *, .ac-card .ac-wraps > table > * > tr > [colspan] { display: block; width: 100% }
.ac-card .ac-wraps > table > * > tr { display: flex; flex-wrap: wrap; align-items: center; gap: 4px; padding: 4px 8px 8px }
.ac-card .ac-wraps > table > thead { position: static }
.ac-card .ac-wraps > table > * > tr[hidden] { display: none }
.ac-card .ac-wraps > table > thead > tr > td { display: none }
.ac-card .ac-wraps > table > thead > tr > th { flex: 1 auto; padding: 4px 4px 0 }
.ac-card .ac-wraps > table > tbody > tr > :is(th, [colspan]) { width: 100%; padding: 2px }
.ac-wraps .ac-row .ac-question { font-weight: 500 }
.ac-wraps .ac-cell { margin: 0; padding: 2px 10px 2px 8px; border: 1px solid var(--ac-line) }
.ac-wraps .ac-cell:has(:checked) { border-color: var(--ac-accent) }
.ac-wraps .ac-cell .ac-label { display: block }`,v=(e,t)=>e.questions[t].control;function le(e,t){let n=`.ac-mark[data-column="${e.dataset.column}"]`,o=[...e.closest("table")?.querySelectorAll(n)??[]];o[D(o.indexOf(e)+t,o.length)]?.focus()}var F=(e,t)=>!e.isFilled(t)&&!e.meaning(t);function de(e,{store:t,handles:n}){if(!B(e)||e.isComposing||e.repeat)return;let o=e.target;if(t.meaning()?.named.length)return;let l=t.isDone()||t.reminder;if(!o.matches(l?"textarea, .ac-mark":"textarea"))return;let b=n.find((w,p)=>p>t.draft.index&&F(t,p));b&&(e.preventDefault(),b.focusTarget?.()?.focus())}function pe({store:e,handles:t,at:n,heads:o,names:l}){let{text_html:b,note_html:w,header:p,required:h}=e.questions[n],r=v(e,n),[a,i]=[e.answer(n),e.problems[n]??""],u=M(()=>({text:C(),problem:C()}),[]),m=T(null),y=T(null),[k,S]=oe(!1),A=k||!!a.text||a.several,L=r.multi||a.several,V=e.meaning(n),q={view:r,state:a,edit:s=>e.edit(n,s),problem:i,ids:u,handle:y,store:e,at:n},H=()=>m.current?.querySelector("textarea"),P=(s,d)=>Z(e,n,s,d);function O(){return m.current?.lastElementChild?.removeAttribute("hidden"),S(!0),H()}t[n]={focusTarget:()=>a.text&&i?H():m.current?.querySelector("input"),typingTarget:()=>r.own_words?O():Y(e,n,m.current),afterTaking(){n===e.questions.length-1?m.current?.querySelector(":checked")?.focus():t[n+1]?.focusTarget?.()?.focus(),S(!1)},onKey(s,d){if(!m.current?.contains(d)||!d.dataset.column)return!1;let f=!G(s)&&z(s,e.questions.length);if(f)le(d,f);else if(Q(s)){let E=J([...m.current.querySelectorAll(".ac-mark")],d,Q(s));L||P(E,!1)}else if(s.key===" "&&d.matches("[type=radio]:checked"))d.click();else return B(s)&&!e.isDone(n)&&!e.reminder&&e.remind("Space picks");return!0}};let R=[p,h&&"Required"].filter(Boolean).join(" · ");return x("tbody",{class:"ac-row",ref:m,onFocusIn:()=>n!==e.draft.index&&e.go(n),children:[x("tr",{children:[x("th",{scope:"row",children:[R&&c("bdi",{class:"ac-topic",children:R}),c(g,{name:"question",html:b,id:u.text}),w&&c(g,{name:"note",html:w}),c(ae,{...q})]}),r.options.map(({label_html:s,recommended:d},f)=>c("td",{children:x("label",{class:"ac-cell",...X(V,f),"data-recommended":d,title:d?"Recommended":void 0,children:[c("input",{class:"ac-mark",type:L?"checkbox":"radio",name:u.text,checked:a.picks.includes(f),"data-column":f,"aria-label":l[f],"aria-describedby":`${u.text} ${d?`${o}-key`:""}`,onClick:({detail:E})=>P(f,L||E<2)}),c(g,{name:"label",html:s,"aria-hidden":!0})]})})),c("td",{children:(r.own_words||r.allow_several)&&c("button",{type:"button",class:"ac-more",title:"Add a note","aria-describedby":u.text,"aria-expanded":A,onClick:()=>k&&!a.text?S(!1):O()?.focus(),children:c("svg",{viewBox:"0 0 16 16","aria-hidden":"true",children:c("path",{d:"M2.5 13.5l.7-3L11 2.7 13.3 5 5.5 12.8zM9.5 4.2l2.3 2.3"})})})})]}),c("tr",{hidden:!A,children:c("td",{colSpan:r.options.length+2,children:x("div",{class:"ac-beside",children:[r.own_words&&c(te.Field,{...q,view:r.own_words,problem:a.text&&i}),U.Accessory&&c(U.Accessory,{...q})]})})})]})}var W=new WeakSet;function ue({store:e,column:t,name:n}){let{rows:o}=e.showing.request,l=a=>e.answer(a).picks,b=a=>W.has(e.answer(a))&&!e.meaning(a),w=o.filter(a=>b(a)&&l(a).includes(t)),p=o.filter(a=>F(e,a)||b(a)&&v(e,a).multi),h=w.length>0;function r(){let a=[...e.draft.answers];for(let i of h?w:p){let u=l(i).filter(k=>k!==t),m=h?u:[...u,t],y={...e.answer(i),picks:m,skipped:!1};W.add(y),a[i]=y,e.problems[i]=""}e.change({answers:a})}return c(N,{look:"quiet",text:h?"Undo":"Set all","aria-label":h?`Undo set all ${n}`:`Set all ${n}`,title:h?void 0:`Sets the undecided rows: ${p.length} of ${o.length}`,held:e.sending||!(h||p.length),onClick:({detail:a})=>a<2&&r()})}function be(e){let{store:t}=e,{rows:n}=t.showing.request,{options:o}=v(t,n[0]),l=M(C,[]),b=M(()=>o.map(({label_html:a})=>ne(a)),[]),w=T(null),p=I(w)<re+ie*o.length,h=ce(t,a=>n.includes(a)?c(pe,{...e,at:a,heads:l,names:b}):c("tbody",{onFocusIn:()=>a!==t.draft.index&&t.go(a),children:c("tr",{children:c("td",{colSpan:o.length+2,children:c(ee,{...e,at:a})})})})),r=`${Math.min(16,60/o.length)}%`;return x(me,{children:[c("div",{class:`ac-frame ac-table ${p?"ac-wraps":""}`,ref:w,children:x("table",{onKeyDown:a=>de(a,e),children:[c("thead",{children:x("tr",{children:[c("td",{}),o.map(({label_html:a,description_html:i},u)=>x("th",{scope:"col",style:p?void 0:{width:r},children:[c(g,{name:"label",html:a}),i&&c(g,{name:"description",html:i}),c(ue,{store:t,column:u,name:b[u]})]})),c("td",{style:{width:"34px"}})]})}),h]})}),n.some(a=>v(t,a).options.some(i=>i.recommended))&&c("div",{class:"ac-key",id:`${l}-key`,children:"Recommended"})]})}var he={Questions:be,isPaged:!1,styles:se},ke=he;export{ke as default};
