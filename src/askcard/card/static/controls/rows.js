/* Made by `make js`. Do not edit. */
import{Html as Ce,useEffect as Me,useRef as Pe,useState as $e}from"askcard:shell";import{jsx as H,jsxs as ae}from"askcard:shell";var Oe=90,ne=`
.ac-split { display: flex; flex-wrap: wrap; gap: var(--ac-gap) 20px }
.ac-side { display: flex; flex: 2 1 220px; flex-direction: column; gap: var(--ac-gap); min-width: 0;
  container-type: inline-size }
.ac-pane { display: flex; flex: 3 1 280px; flex-direction: column; gap: 4px; min-width: 0; height: 299px;
  padding: 6px 9px 8px; border: 1px solid var(--ac-line); border-radius: 6px }
.ac-pane .ac-caption { flex: none; overflow: hidden; white-space: nowrap; text-overflow: ellipsis }
.ac-card .ac-pane .ac-shown { flex: 1; min-height: 0; overflow: auto }
.ac-pane [aria-busy="true"] { opacity: .45; transition: opacity 0s .25s }
.ac-card .ac-pane img { max-height: 260px !important }
.ac-pane .ac-hint { margin: auto; color: var(--ac-muted); font-size: var(--ac-sm); text-align: center }`;function oe({store:t,at:e,position:i,name:r,children:n}){let a=Pe(new Map).current,[o,d]=$e();Me(()=>{if(i===void 0)return;let l=!0;async function h(v){let p=a.get(v)??t.preview(e,v);a.set(v,p);let w={position:v,html:await p};l&&d(w)}let f=setTimeout(h,a.has(i)?0:Oe,i);return()=>{l=!1,clearTimeout(f)}},[i]);let s=o?.position!==i,c=o?"No preview":s?"Waiting for Python":"Point at an option to see it";return ae("div",{class:"ac-split",children:[H("div",{class:"ac-side",children:n}),ae("div",{class:"ac-pane",role:"group","aria-label":"Preview",children:[H("div",{class:"ac-caption",children:i===void 0?"Preview":["Preview of ",r]}),o?.html?H(Ce,{name:"shown",html:o.html,tabIndex:0,"aria-busy":s},o.position):H("div",{class:"ac-hint",children:c})]})]})}import{asText as A,Button as N,isBelow as Ue,uniqueId as qe,useEffect as Qe,useImperativeHandle as Xe,useMemo as Ye,useRef as Ze,useState as Te}from"askcard:shell";import{isCommand as Ie,useLayoutEffect as Le,useRef as Ve}from"askcard:shell";import{isCommand as le}from"askcard:shell";var U=class{constructor(e,i,r){this.store=e;this.at=i;this.view=r;this.listing=r.listing,this.count=r.first_page.count,this.showsPairs=r.fields.length>0,this.#i={listing:r.listing,bulk:""},this.#x(0,r.first_page),K(this.state)&&(this.listing={...r.listing,id:`${Math.random()}`})}store;at;view;listing;count;cursor=0;column=-2;moves=0;opened;wholeText="";pickerText="";message="";showsPairs;isBusy=!1;#e=new Map;#t=new Map;#i;#r=[];#o=[];#s;#a=!1;#d;get state(){return this.store.answer(this.at)}get decided(){return this.view.settled+this.state.gained}get current(){return this.#e.get(this.cursor)}get canUndo(){return this.#s===this.state.rows&&this.#r.length>0}get canRedo(){return this.#s===this.state.rows&&this.#o.length>0}get#c(){return this.isBusy||this.store.sending}row=e=>this.#e.get(e);draftOf=e=>this.state.basis===this.view.basis&&this.state.rows[e.position]||e.start;need(e,i){let{page_size:r,basis:n}=this.view,{listing:a,state:o}=this;if(o.basis!==n&&K(o))return this.#w("carry");(this.#i.listing!==a||this.#i.bulk!==o.bulk)&&(this.isBusy=!0,this.#i={listing:a,bulk:o.bulk},this.#t.clear());let d=Math.min(i+r/2,Math.max(this.count-1,0));for(let s=Math.floor(e/r);s*r<=d;s++)this.#v(s);this.#v(Math.floor(this.cursor/r))}list(e){this.listing={...this.listing,...e,id:`${Math.random()}`},this.message="",this.moveTo(0)}moveTo(e,i=this.column){this.close(),this.cursor=Math.max(0,Math.min(e,this.count-1)),this.column=i,this.moves++,this.store.notify()}decide(e){return e!==null&&this.isTaken(e)?(this.say(`${this.view.labels[e]} can be used once. Clear it from its row first.`),!1):this.#n({verdict:e})}isTaken(e){if(!this.view.unique)return!1;let[{rows:i},r]=[this.state,this.current?.position],n=this.view.taken[e];return n!==void 0&&n!==r&&!i[n]?!0:Object.entries(i).some(([a,o])=>o.verdict===e&&+a>=0&&+a!==r)}takeBadge(){let e=this.current,i=e?.offer?.verdict??e?.suggestion??null;if(!e||i===null||this.isTaken(i))return i!==null&&this.decide(i);let{note:r,edits:n}=this.draftOf(e),a={note:r||(e.offer?.note??""),edits:{...e.offer?.edits,...n}};return this.#n({verdict:i,...a})}async open(e=""){let i=this.current;if(!(!i||this.#c)){if(this.column===-2)[this.opened,this.pickerText]=["picker",e];else if(this.column===-1||this.view.columns[this.column]?.is_editable)[this.opened,this.#d]=["box",this.draftOf(i)];else{let{moves:r}=this;[this.opened,this.wholeText]=["text",i.cells[this.column]??""],this.store.notify();let{text:n}=await this.#p("cell",{start:i.position,target:this.column});r===this.moves&&(this.wholeText=n)}this.store.notify()}}type(e){let[i,r]=[this.current,this.view.columns[this.column]?.name];if(r===void 0)this.#n({note:e});else{let{[r]:n,...a}=this.draftOf(i).edits;this.#n({edits:e===i.originals[r]?a:{...a,[r]:e}})}this.#a=!0}cancel(){let e=this.#a;this.#a=!1,e&&this.#d&&this.#n(this.#d),this.close()}close(){this.opened==="box"&&this.column!==-1&&this.#b(),this.#a=!1,this.opened=void 0,this.store.notify()}bulk(e,i=0){this.#c||this.#w(e,i)}undo=()=>this.canUndo&&this.#h(this.#r,this.#o);redo=()=>this.canRedo&&this.#h(this.#o,this.#r);say(e){this.message=e,this.store.notify()}#h(e,i){this.#c||(this.close(),this.message="",i.push(e.pop()()),this.store.notify())}#f(e,i=!1){this.#s!==this.state.rows&&(this.#r=[]);let r=e();i||this.#r.push(r),this.#o=[],this.store.notify()}#n(e){let i=this.current;if(!i||this.#c)return!1;this.message="";let r={...this.draftOf(i),...e};return this.#f(this.#m(i,r,this.cursor,this.listing),this.#a),!0}#m(e,i,r,n){return()=>{let{[e.position]:a,...o}=this.state.rows,d=s=>+((s??e.start).verdict!==null);return i&&(o[e.position]=i),n!==this.listing?this.message=`Changed row ${e.name}.`:r!==this.cursor&&([this.cursor,this.moves]=[r,this.moves+1]),this.#u({rows:o,gained:this.state.gained+d(i)-d(a)}),!this.opened&&(i??e.start).edits!==(a??e.start).edits&&this.#b(),this.#m(e,a,r,n)}}#g({rows:e,bulk:i,gained:r}){return()=>{let n=this.state;return this.listing.only_undecided&&(this.listing={...this.listing,id:`${Math.random()}`}),this.#u({rows:e,bulk:i,gained:r}),this.#g(n)}}#u(e){this.#s=e.rows,this.store.edit(this.at,{...e,basis:this.view.basis})}#l=!1;async#w(e,i=0){if(this.#l)return;this.isBusy=this.#l=!0,this.close();let{state:r,text:n}=await this.#p(e,{target:i});this.isBusy=!1,this.#l=e==="carry"&&!r,r&&e==="carry"?this.#u(r):r&&r.gained!==this.state.gained&&this.#f(this.#g(r)),this.say(n)}#b(){this.#t.delete(Math.floor(this.cursor/this.view.page_size))}async#v(e){if(this.#t.has(e))return;this.#t.set(e,!0);let i=this.#i,r=await this.#p("page",{start:e*this.view.page_size});i===this.#i&&(this.isBusy&&!this.#l&&(this.#e.clear(),this.isBusy=!1),this.count=r.count,this.cursor=Math.max(0,Math.min(this.cursor,this.count-1)),this.#x(e,r),this.store.notify())}#x(e,{rows:i,text:r}){this.#e.size>1e3&&this.#y(e),this.#t.set(e,!0),this.message=r||this.message;for(let[n,a]of i.entries())this.#e.set(e*this.view.page_size+n,a)}#y(e){let i=r=>Math.floor(r/this.view.page_size);for(let r of this.#e.keys())Math.abs(i(r)-e)<=2||i(r)===i(this.cursor)||(this.#e.delete(r),this.#t.delete(i(r)))}#p(e,i){let r={want:e,state:this.state,listing:this.listing,...i};return this.store.exchange(this.at,r)}},K=t=>{for(let e in t.rows)return!0;return t.bulk!==""},j=new WeakMap;function se(t,e,i){return j.has(t)||j.set(t,new U(t,e,i)),j.get(t)}var ce=10;function _e({view:t,showsPairs:e}){let i=e?t.fields.flatMap(({columns:r})=>r):t.columns.keys();return e?[...i,-2,-1]:[...i,-1,-2]}function de({key:t,code:e}){return(/^(?!\p{sc=Latin})\p{L}$/u.test(t)?e.replace("Key",""):t).toUpperCase()}function q(t,e){t.decide(e)&&t.moveTo(t.cursor+1)}function Q(t,e){let i=le(t)&&de(t);if(i==="Z"&&!t.shiftKey)e.undo();else if(i==="Z"||i==="Y")e.redo();else return!1;return!0}function De({key:t},e){let r={...{ArrowDown:1,ArrowUp:-1,PageDown:ce,PageUp:-ce},Home:-e.count,End:e.count}[t],n={ArrowLeft:-1,ArrowRight:1}[t];if(r)e.moveTo(e.cursor+r);else if(n){let a=_e(e);e.moveTo(e.cursor,a[a.indexOf(e.column)+n])}else return!1;return!0}var X=(t,e)=>!!e&&t.draftOf(e).verdict===null&&(e.offer?.verdict??e.suggestion)!==null;function ue(t,e){let{key:i}=t,{keys:r}=e.view;if(Q(t,e))return!0;if(t.altKey||t.isComposing||le(t)&&!/^(Home|End)$/.test(i))return!1;if(De(t,e))return!0;let n=r.indexOf(de(t));if(i==="Escape"&&e.opened)e.close();else if(i==="Backspace"||i==="Delete")e.decide(null);else if(i==="Enter"||i==="F2"){if(t.repeat)return!0;e.column===-2&&r.length&&(e.column=-1),e.opened?e.close():e.open()}else{if(i.length>1)return!1;if(t.repeat)return!0;i===" "?X(e,e.current)&&e.takeBadge()&&e.moveTo(e.cursor+1):n>=0?q(e,n):r.length?e.say(`${i} is no verdict's key. To type, press Enter first.`):(e.column=-2,e.open(i))}return!0}import{jsx as S,jsxs as G}from"askcard:shell";var Y=(t,e,i)=>`${t}-${e}-${i}`;function L(t){t.closest(".ac-rows")?.querySelector("[role=grid]")?.focus({preventScroll:!0})}function Z({sheet:t,index:e,home:i},r){let n=t.cursor===e&&t.column===r;return{id:Y(i,e,r),role:r===0?"rowheader":"gridcell","data-active":n,onClick({target:a,currentTarget:o}){if(a.closest("textarea,label,button"))return;let s=[...o.children].some(l=>l.scrollWidth>l.clientWidth),c=r===-1||t.view.columns[r]?.is_editable;t.moveTo(e,r),(c||s&&r!==-2)&&t.open()}}}function pe({sheet:t,text:e,name:i}){let r=Ve(null);Le(()=>{r.current?.focus({preventScroll:!0}),t.column===-1?r.current?.setSelectionRange(e.length,e.length):r.current?.select()},[]);function n(a){let o=a.key==="Enter"&&!a.shiftKey;a.isComposing||!(o||a.key==="Escape"||a.key==="Tab")||(a.key==="Escape"&&t.cancel(),Ie(a)||a.preventDefault(),L(a.target))}return S("textarea",{class:"ac-cell-box",ref:r,rows:1,dir:"auto","aria-label":i,value:e,onInput:({currentTarget:a})=>t.type(a.value),onKeyDown:n,onBlur:()=>document.hasFocus()&&t.opened==="box"&&t.close()})}function J(t){let{sheet:e,row:i,column:r,span:n}=t,{name:a,is_number:o,is_editable:d}=e.view.columns[r],s=Z(t,r),{edits:c}=e.draftOf(i),l=d&&Object.hasOwn(c,a)?c[a]:void 0,[h,f]=[i.cells[r]??null,l!==void 0&&i.problems[a]],v=l===void 0?h:(i.readings[a]??l).trim()||null,p=e.showsPairs&&l===void 0&&v!==null&&i.pieces[a];return G("div",{...s,class:"ac-value","aria-colspan":n,"aria-readonly":!d,"aria-invalid":!!f||void 0,"data-number":o,"data-edited":l!==void 0,title:f||(l===void 0?void 0:`Edited. It was ${h??"null"}`),children:[S("bdi",{class:v===null?"ac-null":void 0,children:p?p.map((w,y)=>y%2?w&&S("mark",{children:w}):w):v??"null"}),s["data-active"]&&e.opened==="box"&&S(pe,{sheet:e,text:l??i.originals[a]??"",name:`${a} of row ${i.name}`})]})}function ee(t){let{sheet:e,row:i}=t,[r,{note:n}]=[Z(t,-1),e.draftOf(i)];return G("div",{...r,class:"ac-value ac-row-note","data-empty":!n,children:[S("bdi",{children:n}),r["data-active"]&&e.opened==="box"&&S(pe,{sheet:e,text:n,name:`Note on row ${i.name}`})]})}function te(t){let{sheet:e,row:i,index:r,home:n}=t,{labels:a,keys:o,descriptions:d}=e.view,{verdict:s}=e.draftOf(i),c=i.offer?.verdict??null,l=X(e,i)?c??i.suggestion:null,h=c===null?"Suggested":"Last time";function f(p,w){L(p.target),e.moveTo(r,-2),w()}let v=(p,w)=>f(p,()=>w!==s?e.decide(w):p.detail<2&&e.decide(null));return G("div",{...Z(t,-2),class:"ac-verdicts",children:[o.map((p,w)=>G("label",{class:"ac-verdict",title:d[w]??a[w],"data-badged":l===w,children:[S("input",{type:"radio",name:`${n}-${r}`,tabIndex:-1,checked:s===w,"aria-label":a[w],onClick:y=>v(y,w)}),S("kbd",{"aria-hidden":!0,children:p}),S("bdi",{"aria-hidden":!0,children:a[w]})]})),!o.length&&S("button",{type:"button",class:"ac-picked",tabIndex:-1,"aria-haspopup":"dialog","data-empty":s===null,onClick:p=>f(p,()=>e.open()),children:S("bdi",{children:s===null?"Pick":a[s]})}),l!==null&&S("button",{type:"button",class:"ac-badge",tabIndex:-1,"data-offered":c!==null,title:[`${h}: ${a[l]}`,...Object.entries(i.offer?.edits??{}).map(p=>p.join(" = "))].join("; "),onClick:p=>f(p,()=>e.takeBadge()),children:`${h}: ${a[l]}`})]})}import{Button as he,useLayoutEffect as W,useMemo as ge,useRef as Be,useState as fe}from"askcard:shell";import{jsx as m,jsxs as T}from"askcard:shell";var _=32,ie=12,me=4,ze=50,Ke=8e6,we=7.4;function be({sheet:t,home:e,labelledBy:i},r){return{id:e,role:"grid",tabIndex:0,"aria-labelledby":i,"aria-describedby":`${e}-keys`,"aria-busy":t.isBusy,"aria-activedescendant":r?Y(e,t.cursor,t.column):void 0,onKeyDown(n){!n.target.matches("textarea,[role=columnheader] *")&&ue(n,t)&&n.preventDefault()}}}function We({view:t}){let e=t.labels.slice(0,1e3).map(n=>Math.min(n.length,24)*we),i=Math.max(...e),r=t.has_suggestions||t.offered?Math.min(i*.85,110)+86:0;return t.keys.length?[e.reduce((n,a)=>n+a+44,14)+r,Math.max(72,30*e.length+14)]:[i+52+r,132]}function Ae(t){let{sheet:e,row:i,index:r}=t,[n,a]=[e.cursor===r,e.draftOf(i)];return ge(()=>T("div",{role:"row","aria-rowindex":r+2,"aria-selected":n,"data-decided":a.verdict!==null,children:[e.view.columns.map((o,d)=>m(J,{...t,column:d})),m(ee,{...t}),m(te,{...t})]}),[i,a,n&&{}])}function Ne({sheet:t,column:e}){let{name:i,is_number:r,is_editable:n}=t.view.columns[e]??{},{sort:a,descending:o}=t.listing,d=a===e?o?"descending":"ascending":void 0,s={sort:d==="descending"?null:e,descending:d==="ascending"};return m("div",{role:"columnheader","aria-sort":d,"data-number":r,"data-editable":n,children:m("button",{type:"button",tabIndex:t.column===e?0:-1,title:`Sort by ${i}`,onClick:()=>t.list(s),children:m("bdi",{children:i})})})}function ve(t){let{sheet:e,home:i}=t,{count:r,cursor:n,view:a}=e,o=Be(null),[d,s]=fe(0),[c,l]=fe(1/0),h=Math.min(a.count,ie)*_,f=Math.min(r*_,Ke),v=f>h?(r*_-h)/(f-h):1,p=Math.min(d,Math.max(0,f-h)),w=r<=ze,y=w?0:Math.max(0,Math.floor(p*v/_)-me),V=w?r:Math.min(r,y+ie+2*me),[B=0,P=0]=ge(()=>We(e),[]),C=B>c*.48;W(()=>{e.need(y,V)}),W(()=>{let b=o.current,x=new ResizeObserver(()=>l(b.offsetWidth));return x.observe(b),()=>x.disconnect()},[]),W(()=>{if(!e.moves)return;let b=o.current,x=Math.min(Math.max(p*v,(n+1)*_-h),n*_);x!==p*v&&(b.scrollTop=x/v,s(x/v))},[e.moves]),W(()=>{e.column!==-2&&o.current?.querySelector("[data-active=true]")?.scrollIntoView({block:"nearest",inline:"nearest"})},[e.column]);let R=[];for(let b=y;b<V;b++){let x=e.row(b);R.push(x?m(Ae,{sheet:e,row:x,index:b,home:i},b):m("div",{class:"ac-unloaded"},b))}let $=a.columns.map(b=>Math.ceil(b.width*we)+22),z=C?P:B,I=$.map((b,x)=>x&&!a.columns[x]?.is_number?Math.min(b,150):b),M={"--ac-tracks":`${$.map((b,x)=>`minmax(${I[x]}px, ${b}px)`).join(" ")} minmax(96px, 1fr) ${z}px`,"--ac-least":`${I.reduce((b,x)=>b+x,96+z)}px`,scrollPaddingInline:`${C?0:$[0]}px ${z}px`};return T("div",{...be(t,n>=y&&n<V&&!!e.current),class:"ac-grid",ref:o,style:M,"aria-rowcount":r+1,"data-compact":C,"data-scrolls":r>ie,onScroll:({currentTarget:{scrollTop:b}})=>Math.abs(b-p)>=1&&s(b),children:[T("div",{role:"row",class:"ac-headings","aria-rowindex":1,children:[a.columns.map((b,x)=>m(Ne,{sheet:e,column:x})),m("div",{role:"columnheader",children:"Note"}),m("div",{role:"columnheader",children:"Verdict"})]}),m("div",{role:"rowgroup",style:{height:`${h}px`},children:m("div",{class:"ac-lines",style:{height:`${f}px`},children:m("div",{style:{translate:`0 ${p-p*v+y*_}px`},children:R})})})]})}function xe(t){let{sheet:e,home:i}=t,{cursor:r,current:n,count:a,view:o}=e;W(()=>{e.need(r,r)});let d=n&&{sheet:e,row:n,index:r,home:i},s=c=>!!n?.pieces[o.columns[c[0]??0]?.name??""];return T("div",{class:"ac-pair",children:[T("div",{class:"ac-pair-bar",children:[m("b",{children:n?`Pair ${(r+1).toLocaleString("en")} of ${a.toLocaleString("en")}`:"No pair"}),n&&o.columns[0]?.name!=="#"&&m("bdi",{class:"ac-caption",children:n.name}),m(he,{text:"Previous",held:r===0,onClick:()=>e.moveTo(r-1)}),m(he,{text:"Next",held:r>=a-1,onClick:()=>e.moveTo(r+1)})]}),T("div",{...be(t,!!n&&e.column!==0),class:"ac-pair-grid",children:[m("div",{role:"row",class:"ac-headings",children:["Field",...o.sides].map(c=>m("div",{role:"columnheader",children:c}))}),d&&o.fields.map(({name:c,columns:l})=>T("div",{role:"row","data-differs":s(l),children:[T("div",{role:"rowheader",children:[m("bdi",{children:c}),s(l)&&m("span",{role:"img","aria-label":"differs",children:"≠"})]}),l.map(h=>m(J,{...d,column:h,span:l.length===1?2:void 0}))]})),d&&T("div",{role:"row",class:"ac-pair-end","aria-selected":!0,children:[m(te,{...d}),m(ee,{...d})]})]})]})}import{uniqueId as He,useLayoutEffect as ye,useMemo as ke,useRef as Ge,useState as Se}from"askcard:shell";import{jsx as D,jsxs as Ee}from"askcard:shell";var Fe=100;function re({sheet:t,title:e,text:i,picked:r,pick:n,close:a}){let{labels:o,descriptions:d}=t.view,[s,c]=Se(i),[l,h]=Se(),[f,v]=[Ge(null),ke(He,[])],p=ke(()=>o.map(u=>u.toLowerCase()),[]),w=s.trim().toLowerCase(),y=o.includes(s.trim())?o.indexOf(s.trim()):p.indexOf(w),V=w.split(/\s+/),B=[...p.keys()].filter(u=>u!==y&&V.every(M=>p[u]?.includes(M))),P=y<0?B:[y,...B],C=P.slice(0,Fe),R=l===void 0?y:C[l]??-1;ye(()=>f.current?.focus(),[]),ye(()=>{f.current?.parentElement?.querySelector("[data-active=true]")?.scrollIntoView({block:"nearest"})},[R]);function $(u){if(u!==void 0&&t.isTaken(u))return t.decide(u);L(f.current),a(),u!==void 0&&n(u)}function z(u){let M={ArrowDown:1,ArrowUp:-1}[u.key];if(!u.isComposing){if(M)h(Math.max(0,Math.min(C.indexOf(R)+M,C.length-1)));else if(u.key==="Escape")$();else{if(u.key!=="Enter")return;R>=0?$(R):P.length===1&&c(o[P[0]])}u.preventDefault()}}let I=`${P.length.toLocaleString("en")} of ${o.length.toLocaleString("en")} · ↓ chooses`;return R>=0?I=`Enter takes ${o[R]}`:P.length===1&&(I="Enter completes the name"),Ee("div",{class:"ac-picker",role:"dialog","aria-label":e,tabIndex:-1,onKeyDown:z,onFocusOut:({currentTarget:u,relatedTarget:M})=>document.hasFocus()&&!u.contains(M)&&a(),children:[D("bdi",{class:"ac-caption",children:e}),D("input",{class:"ac-input",type:"search",ref:f,"aria-label":"Filter verdicts",value:s,onInput:({currentTarget:u})=>{c(u.value),h(void 0)}}),D("div",{class:"ac-choices",role:"radiogroup","aria-label":"Verdicts",tabIndex:0,children:C.map(u=>Ee("label",{"data-active":u===R,title:d[u],children:[D("input",{class:"ac-mark",type:"radio",name:v,tabIndex:-1,checked:u===r,disabled:t.isTaken(u),"aria-label":o[u],onClick:()=>$(u)}),D("bdi",{children:o[u]}),t.isTaken(u)&&D("span",{class:"ac-caption",children:"used"})]},u))}),D("div",{class:"ac-caption","aria-live":"polite",children:I})]})}var Re=`/* A review. Its card is as wide as the cell. */
/* biome-ignore-all lint/style/noDescendingSpecificity: the rules that it compares are for different elements */
.ac-card:has(.ac-rows) {
  max-width: none;
}
.ac-rows {
  display: flex;
  flex-direction: column;
  gap: 8px;
  overflow-wrap: normal;
}
.ac-rows-bar {
  position: relative;
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 6px 14px;
  font-size: var(--ac-sm);
}
.ac-card .ac-rows-bar > .ac-input {
  flex: 0 1 240px;
  width: 150px;
  field-sizing: fixed;
}
.ac-only,
.ac-tally,
.ac-history {
  display: flex;
  align-items: center;
  gap: 6px;
  white-space: nowrap;
}
.ac-only {
  min-height: 24px;
  cursor: pointer;
}
.ac-tally,
.ac-history {
  margin-inline-start: auto;
}
.ac-tally {
  color: var(--ac-muted);
  font-variant-numeric: tabular-nums;
  & b {
    color: var(--ac-fg);
    font-weight: 600;
  }
  & i {
    width: 72px;
    height: 5px;
    margin-inline-start: 2px;
    border-radius: 3px;
    background: linear-gradient(90deg, var(--ac-accent) var(--ac-share), var(--ac-line) 0);
  }
}
.ac-bulk {
  gap: 6px;
  & > span:first-child {
    color: var(--ac-muted);
  }
}
.ac-rows .ac-button[aria-disabled="true"] {
  opacity: 0.5;
  cursor: default;
}
.ac-stage {
  position: relative;
}
.ac-rows .ac-side {
  flex: 5 1 420px;
}
.ac-rows .ac-pane {
  flex: 2 1 240px;
  height: auto;
  min-height: 240px;
  contain: size;
}

/* What the grid and a pair share. */
.ac-grid,
.ac-pair-grid {
  border: 1px solid var(--ac-line);
  border-radius: 6px;
  font-variant-numeric: tabular-nums;
  & [role="row"] {
    --ac-fill: var(--ac-bg);
    display: grid;
    grid-template-columns: var(--ac-tracks);
  }
  & [role="row"] > * {
    position: relative;
    display: flex;
    align-items: center;
    min-width: 0;
    padding: 0 10px;
    background: var(--ac-fill);
    box-shadow: inset 0 -1px var(--ac-line);
  }
  & .ac-headings[role="row"] {
    --ac-fill: var(--ac-tile);
    height: 30px;
    color: var(--ac-muted);
    font-size: var(--ac-sm);
    font-weight: 600;
  }
  &[aria-busy="true"] .ac-value {
    opacity: 0.5;
    transition: opacity 0s 0.3s;
  }
  &:focus [data-active="true"] {
    outline: 2px solid var(--ac-accent);
    outline-offset: -2px;
  }
}
.ac-card .ac-rows [role="grid"]:focus-visible {
  outline: 0;
  border-color: var(--ac-accent);
}
.ac-value {
  & > bdi {
    overflow: hidden;
    white-space: nowrap;
    text-overflow: ellipsis;
  }
  & .ac-null {
    color: var(--ac-muted);
    font-size: var(--ac-sm);
    font-style: italic;
    padding-inline-end: 1px;
  }
  &[aria-readonly="false"],
  &.ac-row-note {
    cursor: text;
  }
  &[data-edited="true"] {
    color: var(--ac-accent);
    font-weight: 600;
  }
  &[data-edited="true"]::before {
    content: "";
    position: absolute;
    inset: 0 auto auto 0;
    width: 8px;
    height: 8px;
    background: currentColor;
    clip-path: polygon(0 0, 100% 0, 0 100%);
  }
  &[aria-invalid="true"] {
    color: var(--ac-danger);
    text-decoration: underline wavy;
  }
}
.ac-row-note {
  color: var(--ac-soft);
}
:is([role="row"]:hover, [aria-selected="true"]) > .ac-row-note[data-empty="true"]::after {
  content: "Add a note";
  color: var(--ac-muted);
  font-size: var(--ac-sm);
  white-space: nowrap;
}
.ac-card .ac-rows .ac-cell-box {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
  padding: 6px 9px;
  border: 0;
  outline: 2px solid var(--ac-accent);
  outline-offset: -2px;
  background: var(--ac-bg);
  color: var(--ac-fg);
  font: inherit;
  font-weight: 400;
  text-align: inherit;
  resize: none;
  scrollbar-width: none;
}
.ac-verdicts {
  gap: 4px;
}
.ac-verdict {
  position: relative;
  display: flex;
  flex: none;
  align-items: center;
  gap: 6px;
  height: 24px;
  padding: 0 9px 0 4px;
  border: 1px solid var(--ac-line);
  border-radius: 6px;
  background: var(--ac-bg);
  color: var(--ac-soft);
  font-size: var(--ac-sm);
  & input {
    position: absolute;
    inset: -1px;
    width: auto;
    height: auto;
    margin: 0;
    opacity: 0;
    appearance: none;
    cursor: pointer;
    z-index: 1;
  }
  & bdi {
    max-width: 170px;
    overflow: hidden;
    white-space: nowrap;
    text-overflow: ellipsis;
  }
  &:hover {
    border-color: var(--ac-edge);
  }
  &[data-badged="true"] {
    border: 1px dashed var(--ac-accent);
  }
  &:has(:checked) {
    border-color: var(--ac-accent);
    background: var(--ac-accent);
    color: var(--ac-bg);
    forced-color-adjust: none;
  }
  &:has(:checked) kbd {
    border-color: transparent;
    background: none;
    color: inherit;
  }
}
.ac-card .ac-rows kbd {
  display: inline-block;
  min-width: 16px;
  padding: 0 3px;
  border: 1px solid var(--ac-line);
  border-radius: 4px;
  background: var(--ac-tile);
  box-shadow: none;
  color: var(--ac-muted);
  font: inherit;
  font-size: var(--ac-2xs);
  line-height: 14px;
  text-align: center;
}
.ac-card .ac-rows .ac-verdict:has(:checked) kbd {
  border-color: transparent;
  background: none;
  color: inherit;
}
.ac-card .ac-verdicts .ac-badge {
  min-width: 0;
  height: 24px;
  margin: 0 0 0 2px;
  padding: 0 8px;
  overflow: hidden;
  border: 0;
  border-radius: 12px;
  background: var(--ac-tint);
  color: var(--ac-accent);
  font-size: var(--ac-xs);
  white-space: nowrap;
  text-overflow: ellipsis;
}
.ac-card .ac-picked {
  display: flex;
  flex: 1;
  align-items: center;
  gap: 8px;
  min-width: 64px;
  height: 24px;
  padding: 0 8px;
  font-size: var(--ac-sm);
  & bdi {
    overflow: hidden;
    white-space: nowrap;
    text-overflow: ellipsis;
  }
  &::after {
    content: "";
    flex: none;
    width: 8px;
    height: 5px;
    margin-inline-start: auto;
    background: currentColor;
    clip-path: polygon(0 0, 100% 0, 50% 100%);
  }
  &[data-empty="true"] {
    color: var(--ac-muted);
  }
  &[data-empty="false"] {
    border-color: var(--ac-rim);
    background: var(--ac-tint);
    color: var(--ac-accent);
    font-weight: 500;
  }
}

/* The grid. Its first column and its verdicts stay in place. */
.ac-grid {
  overflow: auto;
  overflow-anchor: none;
  scrollbar-width: thin;
  scrollbar-color: #8888 transparent;
  scroll-padding-top: 30px;
  isolation: isolate;
  &[data-scrolls="true"] {
    overscroll-behavior: contain;
  }
  & > * {
    min-width: var(--ac-least);
  }
  & .ac-lines {
    overflow-y: clip;
  }
  & .ac-lines [role="row"],
  & .ac-unloaded {
    height: 32px;
  }
  & .ac-unloaded {
    box-shadow: inset 0 -1px var(--ac-line);
  }
  & .ac-lines [role="row"]:hover {
    --ac-fill: var(--ac-tile);
  }
  & .ac-lines [role="row"][aria-selected="true"] {
    --ac-fill: var(--ac-tint);
  }
  & .ac-headings {
    position: sticky;
    top: 0;
    z-index: 3;
  }
  & [data-number="true"] {
    justify-content: end;
    text-align: end;
  }
  & [role="rowheader"] {
    color: var(--ac-muted);
  }
  & [role="row"] > :last-child {
    position: sticky;
    right: 0;
    z-index: 2;
    padding: 0 7px;
    box-shadow: inset 1px -1px var(--ac-line);
  }
  &[data-compact="false"] [role="row"] > :first-child {
    position: sticky;
    left: 0;
    z-index: 2;
  }
  &[data-compact="true"] .ac-verdict {
    justify-content: center;
    width: 26px;
    padding: 0;
  }
  &[data-compact="true"] :is(.ac-verdict bdi, .ac-verdict ~ .ac-badge) {
    display: none;
  }
}
.ac-card .ac-rows [data-compact="true"] .ac-verdict kbd {
  border: 0;
  background: none;
  font-size: var(--ac-sm);
}
.ac-card .ac-headings button {
  display: flex;
  align-items: center;
  gap: 4px;
  min-width: 24px;
  height: 100%;
  padding: 0;
  border: 0;
  background: none;
  outline-offset: -2px;
  & bdi {
    overflow: hidden;
    white-space: nowrap;
    text-overflow: ellipsis;
  }
  &:hover,
  [aria-sort] > & {
    color: var(--ac-fg);
  }
  [data-number="true"] > & {
    justify-content: end;
  }
  [aria-sort] > &::after,
  [data-editable="true"] > &::before {
    content: "";
    flex: none;
    width: 8px;
    height: 5px;
    background: currentColor;
    clip-path: polygon(50% 0, 100% 100%, 0 100%);
  }
  [aria-sort="descending"] > &::after {
    rotate: 180deg;
  }
  [data-editable="true"] > &::before {
    width: 9px;
    height: 9px;
    clip-path: polygon(0 100%, 6% 70%, 76% 0, 100% 24%, 30% 94%);
  }
}

/* One pair, field under field. */
.ac-pair-bar {
  display: flex;
  align-items: center;
  gap: 6px;
  margin-bottom: 8px;
  & b {
    font-weight: 600;
    font-variant-numeric: tabular-nums;
  }
  & button:first-of-type {
    margin-inline-start: auto;
  }
}
.ac-pair-grid {
  --ac-tracks: minmax(72px, 1fr) minmax(0, 3fr) minmax(0, 3fr);
  overflow: hidden;
  & [role="row"]:not(.ac-headings) > * {
    min-height: 32px;
    padding-block: 5px;
  }
  & [role="rowheader"] {
    justify-content: space-between;
    gap: 4px;
    color: var(--ac-muted);
    font-size: var(--ac-sm);
    overflow-wrap: anywhere;
  }
  & [data-differs="true"] [role="rowheader"] {
    color: var(--ac-fg);
    font-weight: 600;
  }
  & [aria-colspan] {
    grid-column: span 2;
  }
  & .ac-value > bdi {
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  & mark {
    border-radius: 2px;
    background: color-mix(in srgb, #f5b100 36%, var(--ac-bg));
    color: inherit;
    font-weight: 600;
  }
  & .ac-pair-end[role="row"] {
    --ac-fill: var(--ac-tile);
    display: flex;
    flex-wrap: wrap;
    background: var(--ac-tile);
  }
  & .ac-pair-end[role="row"] > * {
    min-height: 42px;
    box-shadow: none;
  }
  & .ac-verdicts {
    flex-wrap: wrap;
  }
  & .ac-row-note {
    flex: 1 180px;
  }
}

/* Under and over the rows. */
.ac-under,
.ac-keys {
  display: flex;
  flex-wrap: wrap;
  gap: 4px 12px;
  color: var(--ac-muted);
  font-size: var(--ac-xs);
}
.ac-keys [data-verdict="true"] {
  color: var(--ac-fg);
}
.ac-rows-message {
  flex: 1 220px;
  min-height: 1.4em;
  color: var(--ac-fg);
  font-size: var(--ac-sm);
  text-align: end;
  &[data-error="true"] {
    color: var(--ac-danger);
  }
}
.ac-whole {
  max-height: 200px;
  padding: 6px 10px;
  overflow: auto;
  border-radius: 6px;
  background: var(--ac-tile);
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}
.ac-picker {
  position: absolute;
  top: 34px;
  right: 12px;
  z-index: 4;
  display: flex;
  flex-direction: column;
  gap: 6px;
  width: min(300px, 100% - 24px);
  padding: 8px;
  border: 1px solid var(--ac-line);
  border-radius: 8px;
  outline: 0;
  background: var(--ac-bg);
  box-shadow: 0 4px 16px #0003;
  .ac-bulk & {
    inset: auto auto 32px 0;
  }
  & .ac-choices {
    max-height: 196px;
    overflow: auto;
    scrollbar-width: thin;
  }
  & label {
    display: flex;
    align-items: center;
    gap: 8px;
    min-height: 28px;
    padding: 0 6px;
    border-radius: 5px;
    cursor: pointer;
    overflow-wrap: anywhere;
  }
  & label:is(:hover, [data-active="true"]) {
    background: var(--ac-tint);
  }
  & label:has(:disabled) {
    color: var(--ac-muted);
    cursor: default;
  }
  & label .ac-caption {
    margin-inline-start: auto;
  }
}
/* The card grows for the list, so that it is never cut off. */
.ac-stage:has(> .ac-picker) {
  min-height: 330px;
}
@container (max-width: 480px) {
  .ac-keys [data-verdict="false"] {
    display: none;
  }
  .ac-card .ac-rows-bar > .ac-input {
    flex: 1 120px;
  }
  .ac-tally {
    flex: 1 100%;
    & i {
      flex: 1;
    }
  }
  .ac-bulk > span:first-child:not(.ac-history) {
    flex-basis: 100%;
  }
}
`;import{jsx as g,jsxs as E}from"askcard:shell";var Je=150,F=t=>t.toLocaleString("en");function et({sheet:t}){let{view:e,listing:i,decided:r}=t,[n,a]=Te(i.search),o=()=>n!==t.listing.search&&t.list({search:n});Qe(()=>{let c=setTimeout(o,Je);return()=>clearTimeout(c)},[n]);function d(c){if(!(c.isComposing||c.ctrlKey||c.metaKey)){if(c.key==="Escape"&&n)a("");else if(c.key==="Enter"||c.key==="ArrowDown")o(),L(c.target);else return;c.preventDefault()}}function s(){t.showsPairs=!t.showsPairs,t.moveTo(t.cursor,-2)}return E("div",{class:"ac-rows-bar",children:[g("input",{class:"ac-input",type:"search",placeholder:"Search rows","aria-label":"Search rows",value:n,onInput:({currentTarget:c})=>a(c.value),onKeyDown:d}),E("label",{class:"ac-only",children:[g("input",{class:"ac-switch",type:"checkbox",checked:i.only_undecided,onChange:({currentTarget:c})=>t.list({only_undecided:c.checked})}),"Only undecided"]}),e.fields.length>0&&g(N,{text:t.showsPairs?"Show as table":"Show as pairs",onClick:s}),E("div",{class:"ac-tally",role:"status",children:[t.count<e.count&&g("span",{children:`${F(t.count)} shown ·`}),E("span",{children:[g("b",{children:F(r)}),` of ${F(e.count)} decided`]}),g("i",{"aria-hidden":!0,style:{"--ac-share":`${100*r/e.count}%`}})]})]})}function tt({sheet:t}){let{labels:e,keys:i,unique:r,has_suggestions:n,offered:a}=t.view,[o,d]=Te(!1),s="Set the undecided rows shown to",c=t.isBusy||t.decided===t.view.count,l=(h,f,v)=>g(N,{text:h,"aria-label":v,held:c,onClick:f});return E("div",{class:"ac-rows-bar ac-bulk",children:[!r&&i.length>0&&g("span",{"aria-hidden":!0,children:s}),!r&&i.map((h,f)=>l(`${e[f]}`,()=>t.bulk("set",f),`${s} ${e[f]}`)),!r&&!i.length&&l(`${s}…`,()=>d(!0)),n&&l("Take the suggestions",()=>t.bulk("suggested")),a>0&&l("Use last time's verdicts",()=>t.bulk("offered")),E("span",{class:"ac-history",children:[g(N,{text:"Undo",held:!t.canUndo,onClick:t.undo}),g(N,{text:"Redo",held:!t.canRedo,onClick:t.redo})]}),o&&g(re,{sheet:t,title:s,text:"",picked:null,pick:h=>t.bulk("set",h),close:()=>d(!1)})]})}function it({sheet:t,id:e}){let{keys:i,labels:r,descriptions:n,has_suggestions:a,offered:o}=t.view,d=t.column===-2?i.length?"Note":"Pick":"Open",s=[...i.map((c,l)=>[c,[r[l],n[l]].filter(Boolean).join(": ")]),!i.length&&["A–Z","Find a verdict"],(a||o>0)&&["Space","Take the badge"],["Enter",d],["⌫","Clear"],["↑↓","Move"]];return g("div",{class:"ac-keys",id:e,children:s.map((c,l)=>c&&E("span",{"data-verdict":l<i.length,children:[g("kbd",{children:c[0]})," ",g("bdi",{children:c[1]})]}))})}function rt({sheet:t}){let e=t.current,r=(e&&t.opened!=="box"?Object.keys(t.draftOf(e).edits):[]).find(o=>e?.problems[o]),n=r!==void 0&&`${r}: ${e?.problems[r]}`,a=!t.count&&!t.isBusy;return g("div",{class:"ac-rows-message",role:"status","data-error":!!n,children:n||t.message||(a?"No rows to show.":null)})}function at({view:t,store:e,at:i,ids:r,handle:n}){let a=se(e,i,t),[o,d]=[Ze(null),Ye(qe,[])],s=a.current;Xe(n,()=>({focusTarget:()=>o.current?.querySelector("[role=grid]"),typingTarget:()=>o.current?.querySelector("[type=search]"),onKey:(h,f)=>!f.matches("textarea,[type=search]")&&Q(h,a)}));let c=a.showsPairs?xe:ve,l=g(c,{sheet:a,home:d,labelledBy:r.text});return E("div",{class:"ac-rows",ref:o,dir:"ltr",children:[g(et,{sheet:a}),E("div",{class:"ac-stage",children:[t.has_preview?g(oe,{store:e,at:i,position:s?.position,name:`row ${s?.name}`,children:l}):l,s&&a.opened==="picker"&&g(re,{sheet:a,title:`Verdict for row ${s.name}`,text:a.pickerText,picked:a.draftOf(s).verdict,pick:h=>q(a,h),close:()=>a.close()})]}),s&&a.opened==="text"&&E("div",{class:"ac-whole",role:"group","aria-label":"Whole text",tabIndex:0,children:[g("bdi",{class:"ac-caption",children:`${t.columns[a.column]?.name}, row ${s.name}`}),g("div",{dir:"auto",children:a.wholeText})]}),E("div",{class:"ac-under",children:[g(it,{sheet:a,id:`${d}-keys`}),g(rt,{sheet:a})]}),g(tt,{sheet:a})]})}function nt(t,{labels:e}){let i=Object.entries(t?.edits??{}).map(([r,n])=>[r,A(n)]);return{hash:A(t?.hash),verdict:Ue(t?.verdict,e.length)?t.verdict:null,note:A(t?.note),edits:Object.fromEntries(i)}}var ot={styles:ne+Re,Field:at,mend(t,e){let i=Object.entries(t.rows??{}).filter(([r])=>/^-?\d+$/.test(r));return{basis:A(t.basis),rows:Object.fromEntries(i.map(([r,n])=>[r,nt(n,e)])),bulk:A(t.bulk),gained:Number.isInteger(t.gained)?t.gained:0}},isFilled:K,hasText:K,warning(t,e){let i=e.count-e.settled-t.gained;return i<=0?"":`${i===1?"1 row is":`${F(i)} rows are`} undecided. Submit again to go on without a verdict for ${i===1?"it":"them"}.`},Actions({view:t,state:e,store:i}){return g(N,{look:"button ac-primary",text:"Submit",held:i.isHeld(),"data-ready":t.settled+e.gained===t.count,onClick:({detail:r})=>r<2&&i.send("submit")})}},zt=ot;export{zt as default};
