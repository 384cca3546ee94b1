/* Made by `make js`. Do not edit. */
import{arrowStep as U,Button as j,choice as W,Html as g,highlight as K,isCommand as N,isPlainEnter as X,moveAmong as G,openFilter as J,pick as Y,Question as Z,Remarks as ee,text as te,textOf as ae,uniqueId as C,useEach as ne,useMemo as M,useRef as T,useState as oe}from"askcard:shell";import{useLayoutEffect as V,useState as F}from"askcard:shell";var O=10,_=`
.ac-frame { border: 1px solid var(--ac-line); border-radius: 6px; scrollbar-width: thin; scrollbar-color: #8888 transparent }`;function z({key:e},o){return{ArrowDown:1,ArrowUp:-1,...{PageDown:O,PageUp:-O},End:o,Home:-o}[e]}var I=(e,o)=>Math.max(0,Math.min(e,o-1));function Q(e){let[o,n]=F(1/0);return V(()=>{let r=e.current,u=new ResizeObserver(()=>n(r.offsetWidth));return u.observe(r),()=>u.disconnect()},[]),o}import{Fragment as be,jsx as t,jsxs as b}from"askcard:shell";var ce=200,re=72,se=`${_}
.ac-table { --ac-vh: 1vh; max-height: max(320px, 60 * var(--ac-vh)); overflow: hidden auto; scroll-padding: 80px 0 8px }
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
.ac-wraps .ac-cell .ac-label { display: block }`,k=(e,o)=>e.questions[o].control;function ie(e,o){let n=`.ac-mark[data-column="${e.dataset.column}"]`,r=[...e.closest("table")?.querySelectorAll(n)??[]];r[I(r.indexOf(e)+o,r.length)]?.focus()}function le({store:e,handles:o,at:n,heads:r,names:u}){let{text_html:m,note_html:w,header:x,required:f}=e.questions[n],s=k(e,n),[c,a]=[e.answer(n),e.problems[n]??""],i=M(()=>({text:C(),problem:C()}),[]),p=T(null),y=T(null),[v,S]=oe(!1),A=v||!!c.text||c.several,q=s.multi||c.several,D=e.meaning(n),L={view:s,state:c,edit:l=>e.edit(n,l),problem:a,ids:i,handle:y,store:e,at:n},H=()=>p.current?.querySelector("textarea"),P=(l,d)=>Y(e,n,l,d);function R(){return p.current?.lastElementChild?.removeAttribute("hidden"),S(!0),H()}o[n]={focusTarget:()=>c.text&&a?H():p.current?.querySelector("input"),typingTarget:()=>s.own_words?R():J(e,n,p.current),afterTaking(){n===e.questions.length-1?p.current?.querySelector(":checked")?.focus():o[n+1]?.focusTarget?.()?.focus(),S(!1)},onKey(l,d){if(!p.current?.contains(d)||!d.dataset.column)return!1;let h=!N(l)&&z(l,e.questions.length);if(h)ie(d,h);else if(U(l)){let E=G([...p.current.querySelectorAll(".ac-mark")],d,U(l));q||P(E,!1)}else if(l.key===" "&&d.matches("[type=radio]:checked"))d.click();else return X(l)&&!e.isDone(n)&&!e.reminder&&e.remind("Space picks");return!0}};let $=[x,f&&"Required"].filter(Boolean).join(" · ");return b("tbody",{class:"ac-row",ref:p,onFocusIn:()=>n!==e.draft.index&&e.go(n),children:[b("tr",{children:[b("th",{scope:"row",children:[$&&t("bdi",{class:"ac-topic",children:$}),t(g,{name:"question",html:m,id:i.text}),w&&t(g,{name:"note",html:w}),t(ee,{...L})]}),s.options.map(({label_html:l,recommended:d},h)=>t("td",{children:b("label",{class:"ac-cell",...K(D,h),"data-recommended":d,title:d?"Recommended":void 0,children:[t("input",{class:"ac-mark",type:q?"checkbox":"radio",name:i.text,checked:c.picks.includes(h),"data-column":h,"aria-label":u[h],"aria-describedby":`${i.text} ${d?`${r}-key`:""}`,onClick:({detail:E})=>P(h,q||E<2)}),t(g,{name:"label",html:l,"aria-hidden":!0})]})})),t("td",{children:(s.own_words||s.allow_several)&&t("button",{type:"button",class:"ac-more",title:"Add a note","aria-describedby":i.text,"aria-expanded":A,onClick:()=>v&&!c.text?S(!1):R()?.focus(),children:t("svg",{viewBox:"0 0 16 16","aria-hidden":"true",children:t("path",{d:"M2.5 13.5l.7-3L11 2.7 13.3 5 5.5 12.8zM9.5 4.2l2.3 2.3"})})})})]}),t("tr",{hidden:!A,children:t("td",{colSpan:s.options.length+2,children:b("div",{class:"ac-beside",children:[s.own_words&&t(te.Field,{...L,view:s.own_words,problem:c.text&&a}),W.Accessory&&t(W.Accessory,{...L})]})})})]})}var B=new WeakSet;function de({store:e,column:o,name:n}){let{rows:r}=e.showing.request,u=a=>e.answer(a).picks,m=a=>B.has(e.answer(a))&&!e.meaning(a),w=a=>!e.isDone(a)&&!e.meaning(a),x=r.filter(a=>m(a)&&u(a).includes(o)),f=r.filter(a=>w(a)||m(a)&&k(e,a).multi),s=x.length>0;function c(){let a=[...e.draft.answers];for(let i of s?x:f){let p=u(i).filter(v=>v!==o),y={...e.answer(i),picks:s?p:[...p,o]};B.add(y),a[i]=y,e.problems[i]=""}e.change({answers:a})}return t(j,{look:"quiet",text:s?"Undo":"Set all","aria-label":s?`Undo set all ${n}`:`Set all ${n}`,title:s?void 0:`Sets the undecided rows: ${f.length} of ${r.length}`,held:e.sending||!(s||f.length),onClick:({detail:a})=>a<2&&c()})}function pe(e){let{store:o}=e,{rows:n}=o.showing.request,{options:r}=k(o,n[0]),u=M(C,[]),m=M(()=>r.map(({label_html:c})=>ae(c)),[]),w=T(null),x=Q(w)<ce+re*r.length,f=ne(o,c=>n.includes(c)?t(le,{...e,at:c,heads:u,names:m}):t("tbody",{onFocusIn:()=>c!==o.draft.index&&o.go(c),children:t("tr",{children:t("td",{colSpan:r.length+2,children:t(Z,{...e,at:c})})})})),s=`${Math.min(16,60/r.length)}%`;return b(be,{children:[t("div",{class:`ac-frame ac-table ${x?"ac-wraps":""}`,ref:w,children:b("table",{children:[t("thead",{children:b("tr",{children:[t("td",{}),r.map(({label_html:c,description_html:a},i)=>b("th",{scope:"col",style:x?void 0:{width:s},children:[t(g,{name:"label",html:c}),a&&t(g,{name:"description",html:a}),t(de,{store:o,column:i,name:m[i]})]})),t("td",{style:{width:"34px"}})]})}),f]})}),n.some(c=>k(o,c).options.some(a=>a.recommended))&&t("div",{class:"ac-key",id:`${u}-key`,children:"Recommended"})]})}var ue={Questions:pe,isPaged:!1,styles:se},ge=ue;export{ge as default};
