/* Made by `make js`. Do not edit. */
import{asText as W,Button as N,isBelow as Ke,uniqueId as ze,useEffect as Ae,useImperativeHandle as We,useMemo as Ne,useRef as He,useState as ke,WithPreview as Ge}from"askcard:shell";import{isCommand as Re,useLayoutEffect as Te,useRef as Ce}from"askcard:shell";import{isCommand as ae}from"askcard:shell";var F=class{constructor(e,i,r){this.store=e;this.at=i;this.view=r;this.listing=r.listing,this.count=r.first_page.count,this.showsPairs=r.fields.length>0,this.#i={listing:r.listing,bulk:""},this.#x(0,r.first_page),z(this.state)&&(this.listing={...r.listing,id:`${Math.random()}`})}store;at;view;listing;count;cursor=0;column=-2;moves=0;opened;wholeText="";pickerText="";message="";showsPairs;isBusy=!1;#e=new Map;#t=new Map;#i;#r=[];#n=[];#s;#o=!1;#d;get state(){return this.store.answer(this.at)}get decided(){return this.view.settled+this.state.gained}get current(){return this.#e.get(this.cursor)}get canUndo(){return this.#s===this.state.rows&&this.#r.length>0}get canRedo(){return this.#s===this.state.rows&&this.#n.length>0}get#c(){return this.isBusy||this.store.sending}row=e=>this.#e.get(e);draftOf=e=>this.state.basis===this.view.basis&&this.state.rows[e.position]||e.start;need(e,i){let{page_size:r,basis:a}=this.view,{listing:o,state:n}=this;if(n.basis!==a&&z(n))return this.#w("carry");(this.#i.listing!==o||this.#i.bulk!==n.bulk)&&(this.isBusy=!0,this.#i={listing:o,bulk:n.bulk},this.#t.clear());let d=Math.min(i+r/2,Math.max(this.count-1,0));for(let s=Math.floor(e/r);s*r<=d;s++)this.#v(s);this.#v(Math.floor(this.cursor/r))}list(e){this.listing={...this.listing,...e,id:`${Math.random()}`},this.message="",this.moveTo(0)}moveTo(e,i=this.column){this.close(),this.cursor=Math.max(0,Math.min(e,this.count-1)),this.column=i,this.moves++,this.store.notify()}decide(e){return e!==null&&this.isTaken(e)?(this.say(`${this.view.labels[e]} can be used once. Clear it from its row first.`),!1):this.#a({verdict:e})}isTaken(e){if(!this.view.unique)return!1;let[{rows:i},r]=[this.state,this.current?.position],a=this.view.taken[e];return a!==void 0&&a!==r&&!i[a]?!0:Object.entries(i).some(([o,n])=>n.verdict===e&&+o>=0&&+o!==r)}takeBadge(){let e=this.current,i=e?.offer?.verdict??e?.suggestion??null;if(!e||i===null||this.isTaken(i))return i!==null&&this.decide(i);let{note:r,edits:a}=this.draftOf(e),o={note:r||(e.offer?.note??""),edits:{...e.offer?.edits,...a}};return this.#a({verdict:i,...o})}async open(e=""){let i=this.current;if(!(!i||this.#c)){if(this.column===-2)[this.opened,this.pickerText]=["picker",e];else if(this.column===-1||this.view.columns[this.column]?.is_editable)[this.opened,this.#d]=["box",this.draftOf(i)];else{let{moves:r}=this;[this.opened,this.wholeText]=["text",i.cells[this.column]??""],this.store.notify();let{text:a}=await this.#p("cell",{start:i.position,target:this.column});r===this.moves&&(this.wholeText=a)}this.store.notify()}}type(e){let[i,r]=[this.current,this.view.columns[this.column]?.name];if(r===void 0)this.#a({note:e});else{let{[r]:a,...o}=this.draftOf(i).edits;this.#a({edits:e===i.originals[r]?o:{...o,[r]:e}})}this.#o=!0}cancel(){let e=this.#o;this.#o=!1,e&&this.#d&&this.#a(this.#d),this.close()}close(){this.opened==="box"&&this.column!==-1&&this.#b(),this.#o=!1,this.opened=void 0,this.store.notify()}bulk(e,i=0){this.#c||this.#w(e,i)}undo=()=>this.canUndo&&this.#h(this.#r,this.#n);redo=()=>this.canRedo&&this.#h(this.#n,this.#r);say(e){this.message=e,this.store.notify()}#h(e,i){this.#c||(this.close(),this.message="",i.push(e.pop()()),this.store.notify())}#f(e,i=!1){this.#s!==this.state.rows&&(this.#r=[]);let r=e();i||this.#r.push(r),this.#n=[],this.store.notify()}#a(e){let i=this.current;if(!i||this.#c)return!1;this.message="";let r={...this.draftOf(i),...e};return this.#f(this.#m(i,r,this.cursor,this.listing),this.#o),!0}#m(e,i,r,a){return()=>{let{[e.position]:o,...n}=this.state.rows,d=s=>+((s??e.start).verdict!==null);return i&&(n[e.position]=i),a!==this.listing?this.message=`Changed row ${e.name}.`:r!==this.cursor&&([this.cursor,this.moves]=[r,this.moves+1]),this.#u({rows:n,gained:this.state.gained+d(i)-d(o)}),!this.opened&&(i??e.start).edits!==(o??e.start).edits&&this.#b(),this.#m(e,o,r,a)}}#g({rows:e,bulk:i,gained:r}){return()=>{let a=this.state;return this.listing.only_undecided&&(this.listing={...this.listing,id:`${Math.random()}`}),this.#u({rows:e,bulk:i,gained:r}),this.#g(a)}}#u(e){this.#s=e.rows,this.store.edit(this.at,{...e,basis:this.view.basis})}#l=!1;async#w(e,i=0){if(this.#l)return;this.isBusy=this.#l=!0,this.close();let{state:r,text:a}=await this.#p(e,{target:i});this.isBusy=!1,this.#l=e==="carry"&&!r,r&&e==="carry"?this.#u(r):r&&r.gained!==this.state.gained&&this.#f(this.#g(r)),this.say(a)}#b(){this.#t.delete(Math.floor(this.cursor/this.view.page_size))}async#v(e){if(this.#t.has(e))return;this.#t.set(e,!0);let i=this.#i,r=await this.#p("page",{start:e*this.view.page_size});i===this.#i&&(this.isBusy&&!this.#l&&(this.#e.clear(),this.isBusy=!1),this.count=r.count,this.cursor=Math.max(0,Math.min(this.cursor,this.count-1)),this.#x(e,r),this.store.notify())}#x(e,{rows:i,text:r}){this.#e.size>1e3&&this.#y(e),this.#t.set(e,!0),this.message=r||this.message;for(let[a,o]of i.entries())this.#e.set(e*this.view.page_size+a,o)}#y(e){let i=r=>Math.floor(r/this.view.page_size);for(let r of this.#e.keys())Math.abs(i(r)-e)<=2||i(r)===i(this.cursor)||(this.#e.delete(r),this.#t.delete(i(r)))}#p(e,i){let r={want:e,state:this.state,listing:this.listing,...i};return this.store.exchange(this.at,r)}},z=t=>{for(let e in t.rows)return!0;return t.bulk!==""},j=new WeakMap;function re(t,e,i){return j.has(t)||j.set(t,new F(t,e,i)),j.get(t)}var oe=10;function Se({view:t,showsPairs:e}){let i=e?t.fields.flatMap(({columns:r})=>r):t.columns.keys();return e?[...i,-2,-1]:[...i,-1,-2]}function ne({key:t,code:e}){return(/^(?!\p{sc=Latin})\p{L}$/u.test(t)?e.replace("Key",""):t).toUpperCase()}function U(t,e){t.decide(e)&&t.moveTo(t.cursor+1)}function q(t,e){let i=ae(t)&&ne(t);if(i==="Z"&&!t.shiftKey)e.undo();else if(i==="Z"||i==="Y")e.redo();else return!1;return!0}function Ee({key:t},e){let r={...{ArrowDown:1,ArrowUp:-1,PageDown:oe,PageUp:-oe},Home:-e.count,End:e.count}[t],a={ArrowLeft:-1,ArrowRight:1}[t];if(r)e.moveTo(e.cursor+r);else if(a){let o=Se(e);e.moveTo(e.cursor,o[o.indexOf(e.column)+a])}else return!1;return!0}var Q=(t,e)=>!!e&&t.draftOf(e).verdict===null&&(e.offer?.verdict??e.suggestion)!==null;function se(t,e){let{key:i}=t,{keys:r}=e.view;if(q(t,e))return!0;if(t.altKey||t.isComposing||ae(t)&&!/^(Home|End)$/.test(i))return!1;if(Ee(t,e))return!0;let a=r.indexOf(ne(t));if(i==="Escape"&&e.opened)e.close();else if(i==="Backspace"||i==="Delete")e.decide(null);else if(i==="Enter"||i==="F2"){if(t.repeat)return!0;e.column===-2&&r.length&&(e.column=-1),e.opened?e.close():e.open()}else{if(i.length>1)return!1;if(t.repeat)return!0;i===" "?Q(e,e.current)&&e.takeBadge()&&e.moveTo(e.cursor+1):a>=0?U(e,a):r.length?e.say(`${i} is no verdict's key. To type, press Enter first.`):(e.column=-2,e.open(i))}return!0}import{jsx as S,jsxs as H}from"askcard:shell";var X=(t,e,i)=>`${t}-${e}-${i}`;function V(t){t.closest(".ac-rows")?.querySelector("[role=grid]")?.focus({preventScroll:!0})}function Y({sheet:t,index:e,home:i},r){let a=t.cursor===e&&t.column===r;return{id:X(i,e,r),role:r===0?"rowheader":"gridcell","data-active":a,onClick({target:o,currentTarget:n}){if(o.closest("textarea,label,button"))return;let s=[...n.children].some(l=>l.scrollWidth>l.clientWidth),c=r===-1||t.view.columns[r]?.is_editable;t.moveTo(e,r),(c||s&&r!==-2)&&t.open()}}}function ce({sheet:t,text:e,name:i}){let r=Ce(null);Te(()=>{r.current?.focus({preventScroll:!0}),t.column===-1?r.current?.setSelectionRange(e.length,e.length):r.current?.select()},[]);function a(o){let n=o.key==="Enter"&&!o.shiftKey;o.isComposing||!(n||o.key==="Escape"||o.key==="Tab")||(o.key==="Escape"&&t.cancel(),Re(o)||o.preventDefault(),V(o.target))}return S("textarea",{class:"ac-cell-box",ref:r,rows:1,dir:"auto","aria-label":i,value:e,onInput:({currentTarget:o})=>t.type(o.value),onKeyDown:a,onBlur:()=>document.hasFocus()&&t.opened==="box"&&t.close()})}function Z(t){let{sheet:e,row:i,column:r,span:a}=t,{name:o,is_number:n,is_editable:d}=e.view.columns[r],s=Y(t,r),{edits:c}=e.draftOf(i),l=d&&Object.hasOwn(c,o)?c[o]:void 0,[p,g]=[i.cells[r]??null,l!==void 0&&i.problems[o]],x=l===void 0?p:(i.readings[o]??l).trim()||null,h=e.showsPairs&&l===void 0&&x!==null&&i.pieces[o];return H("div",{...s,class:"ac-value","aria-colspan":a,"aria-readonly":!d,"aria-invalid":!!g||void 0,"data-number":n,"data-edited":l!==void 0,title:g||(l===void 0?void 0:`Edited. It was ${p??"null"}`),children:[S("bdi",{class:x===null?"ac-null":void 0,children:h?h.map((b,y)=>y%2?b&&S("mark",{children:b}):b):x??"null"}),s["data-active"]&&e.opened==="box"&&S(ce,{sheet:e,text:l??i.originals[o]??"",name:`${o} of row ${i.name}`})]})}function J(t){let{sheet:e,row:i}=t,[r,{note:a}]=[Y(t,-1),e.draftOf(i)];return H("div",{...r,class:"ac-value ac-row-note","data-empty":!a,children:[S("bdi",{children:a}),r["data-active"]&&e.opened==="box"&&S(ce,{sheet:e,text:a,name:`Note on row ${i.name}`})]})}function ee(t){let{sheet:e,row:i,index:r,home:a}=t,{labels:o,keys:n,descriptions:d}=e.view,{verdict:s}=e.draftOf(i),c=i.offer?.verdict??null,l=Q(e,i)?c??i.suggestion:null,p=c===null?"Suggested":"Last time";function g(h,b){V(h.target),e.moveTo(r,-2),b()}let x=(h,b)=>g(h,()=>b!==s?e.decide(b):h.detail<2&&e.decide(null));return H("div",{...Y(t,-2),class:"ac-verdicts",children:[n.map((h,b)=>H("label",{class:"ac-verdict",title:d[b]??o[b],"data-badged":l===b,children:[S("input",{type:"radio",name:`${a}-${r}`,tabIndex:-1,checked:s===b,"aria-label":o[b],onClick:y=>x(y,b)}),S("kbd",{"aria-hidden":!0,children:h}),S("bdi",{"aria-hidden":!0,children:o[b]})]})),!n.length&&S("button",{type:"button",class:"ac-picked",tabIndex:-1,"aria-haspopup":"dialog","data-empty":s===null,onClick:h=>g(h,()=>e.open()),children:S("bdi",{children:s===null?"Pick":o[s]})}),l!==null&&S("button",{type:"button",class:"ac-badge",tabIndex:-1,"data-offered":c!==null,title:[`${p}: ${o[l]}`,...Object.entries(i.offer?.edits??{}).map(h=>h.join(" = "))].join("; "),onClick:h=>g(h,()=>e.takeBadge()),children:`${p}: ${o[l]}`})]})}import{Button as le,useLayoutEffect as A,useMemo as pe,useRef as Me,useState as de}from"askcard:shell";import{jsx as f,jsxs as T}from"askcard:shell";var _=32,te=12,ue=4,$e=50,Oe=8e6,he=7.4;function fe({sheet:t,home:e,labelledBy:i},r){return{id:e,role:"grid",tabIndex:0,"aria-labelledby":i,"aria-describedby":`${e}-keys`,"aria-busy":t.isBusy,"aria-activedescendant":r?X(e,t.cursor,t.column):void 0,onKeyDown(a){!a.target.matches("textarea,[role=columnheader] *")&&se(a,t)&&a.preventDefault()}}}function Pe({view:t}){let e=t.labels.slice(0,1e3).map(a=>Math.min(a.length,24)*he),i=Math.max(...e),r=t.has_suggestions||t.offered?Math.min(i*.85,110)+86:0;return t.keys.length?[e.reduce((a,o)=>a+o+44,14)+r,Math.max(72,30*e.length+14)]:[i+52+r,132]}function _e(t){let{sheet:e,row:i,index:r}=t,[a,o]=[e.cursor===r,e.draftOf(i)];return pe(()=>T("div",{role:"row","aria-rowindex":r+2,"aria-selected":a,"data-decided":o.verdict!==null,children:[e.view.columns.map((n,d)=>f(Z,{...t,column:d})),f(J,{...t}),f(ee,{...t})]}),[i,o,a&&{}])}function De({sheet:t,column:e}){let{name:i,is_number:r,is_editable:a}=t.view.columns[e]??{},{sort:o,descending:n}=t.listing,d=o===e?n?"descending":"ascending":void 0,s={sort:d==="descending"?null:e,descending:d==="ascending"};return f("div",{role:"columnheader","aria-sort":d,"data-number":r,"data-editable":a,children:f("button",{type:"button",tabIndex:t.column===e?0:-1,title:`Sort by ${i}`,onClick:()=>t.list(s),children:f("bdi",{children:i})})})}function me(t){let{sheet:e,home:i}=t,{count:r,cursor:a,view:o}=e,n=Me(null),[d,s]=de(0),[c,l]=de(1/0),p=Math.min(o.count,te)*_,g=Math.min(r*_,Oe),x=g>p?(r*_-p)/(g-p):1,h=Math.min(d,Math.max(0,g-p)),b=r<=$e,y=b?0:Math.max(0,Math.floor(h*x/_)-ue),L=b?r:Math.min(r,y+te+2*ue),[B=0,$=0]=pe(()=>Pe(e),[]),C=B>c*.48;A(()=>{e.need(y,L)}),A(()=>{let w=n.current,v=new ResizeObserver(()=>l(w.offsetWidth));return v.observe(w),()=>v.disconnect()},[]),A(()=>{if(!e.moves)return;let w=n.current,v=Math.min(Math.max(h*x,(a+1)*_-p),a*_);v!==h*x&&(w.scrollTop=v/x,s(v/x))},[e.moves]),A(()=>{e.column!==-2&&n.current?.querySelector("[data-active=true]")?.scrollIntoView({block:"nearest",inline:"nearest"})},[e.column]);let R=[];for(let w=y;w<L;w++){let v=e.row(w);R.push(v?f(_e,{sheet:e,row:v,index:w,home:i},w):f("div",{class:"ac-unloaded"},w))}let O=o.columns.map(w=>Math.ceil(w.width*he)+22),K=C?$:B,I=O.map((w,v)=>v&&!o.columns[v]?.is_number?Math.min(w,150):w),M={"--ac-tracks":`${O.map((w,v)=>`minmax(${I[v]}px, ${w}px)`).join(" ")} minmax(96px, 1fr) ${K}px`,"--ac-least":`${I.reduce((w,v)=>w+v,96+K)}px`,scrollPaddingInline:`${C?0:O[0]}px ${K}px`};return T("div",{...fe(t,a>=y&&a<L&&!!e.current),class:"ac-grid",ref:n,style:M,"aria-rowcount":r+1,"data-compact":C,"data-scrolls":r>te,onScroll:({currentTarget:{scrollTop:w}})=>Math.abs(w-h)>=1&&s(w),children:[T("div",{role:"row",class:"ac-headings","aria-rowindex":1,children:[o.columns.map((w,v)=>f(De,{sheet:e,column:v})),f("div",{role:"columnheader",children:"Note"}),f("div",{role:"columnheader",children:"Verdict"})]}),f("div",{role:"rowgroup",style:{height:`${p}px`},children:f("div",{class:"ac-lines",style:{height:`${g}px`},children:f("div",{style:{translate:`0 ${h-h*x+y*_}px`},children:R})})})]})}function ge(t){let{sheet:e,home:i}=t,{cursor:r,current:a,count:o,view:n}=e;A(()=>{e.need(r,r)});let d=a&&{sheet:e,row:a,index:r,home:i},s=c=>!!a?.pieces[n.columns[c[0]??0]?.name??""];return T("div",{class:"ac-pair",children:[T("div",{class:"ac-pair-bar",children:[f("b",{children:a?`Pair ${(r+1).toLocaleString("en")} of ${o.toLocaleString("en")}`:"No pair"}),a&&n.columns[0]?.name!=="#"&&f("bdi",{class:"ac-caption",children:a.name}),f(le,{text:"Previous",held:r===0,onClick:()=>e.moveTo(r-1)}),f(le,{text:"Next",held:r>=o-1,onClick:()=>e.moveTo(r+1)})]}),T("div",{...fe(t,!!a&&e.column!==0),class:"ac-pair-grid",children:[f("div",{role:"row",class:"ac-headings",children:["Field",...n.sides].map(c=>f("div",{role:"columnheader",children:c}))}),d&&n.fields.map(({name:c,columns:l})=>T("div",{role:"row","data-differs":s(l),children:[T("div",{role:"rowheader",children:[f("bdi",{children:c}),s(l)&&f("span",{role:"img","aria-label":"differs",children:"≠"})]}),l.map(p=>f(Z,{...d,column:p,span:l.length===1?2:void 0}))]})),d&&T("div",{role:"row",class:"ac-pair-end","aria-selected":!0,children:[f(ee,{...d}),f(J,{...d})]})]})]})}import{uniqueId as Ie,useLayoutEffect as we,useMemo as be,useRef as Ve,useState as ve}from"askcard:shell";import{jsx as D,jsxs as xe}from"askcard:shell";var Le=100;function ie({sheet:t,title:e,text:i,picked:r,pick:a,close:o}){let{labels:n,descriptions:d}=t.view,[s,c]=ve(i),[l,p]=ve(),[g,x]=[Ve(null),be(Ie,[])],h=be(()=>n.map(u=>u.toLowerCase()),[]),b=s.trim().toLowerCase(),y=n.includes(s.trim())?n.indexOf(s.trim()):h.indexOf(b),L=b.split(/\s+/),B=[...h.keys()].filter(u=>u!==y&&L.every(M=>h[u]?.includes(M))),$=y<0?B:[y,...B],C=$.slice(0,Le),R=l===void 0?y:C[l]??-1;we(()=>g.current?.focus(),[]),we(()=>{g.current?.parentElement?.querySelector("[data-active=true]")?.scrollIntoView({block:"nearest"})},[R]);function O(u){if(u!==void 0&&t.isTaken(u))return t.decide(u);V(g.current),o(),u!==void 0&&a(u)}function K(u){let M={ArrowDown:1,ArrowUp:-1}[u.key];if(!u.isComposing){if(M)p(Math.max(0,Math.min(C.indexOf(R)+M,C.length-1)));else if(u.key==="Escape")O();else{if(u.key!=="Enter")return;R>=0?O(R):$.length===1&&c(n[$[0]])}u.preventDefault()}}let I=`${$.length.toLocaleString("en")} of ${n.length.toLocaleString("en")} · ↓ chooses`;return R>=0?I=`Enter takes ${n[R]}`:$.length===1&&(I="Enter completes the name"),xe("div",{class:"ac-picker",role:"dialog","aria-label":e,tabIndex:-1,onKeyDown:K,onFocusOut:({currentTarget:u,relatedTarget:M})=>document.hasFocus()&&!u.contains(M)&&o(),children:[D("bdi",{class:"ac-caption",children:e}),D("input",{class:"ac-input",type:"search",ref:g,"aria-label":"Filter verdicts",value:s,onInput:({currentTarget:u})=>{c(u.value),p(void 0)}}),D("div",{class:"ac-choices",role:"radiogroup","aria-label":"Verdicts",tabIndex:0,children:C.map(u=>xe("label",{"data-active":u===R,title:d[u],children:[D("input",{class:"ac-mark",type:"radio",name:x,tabIndex:-1,checked:u===r,disabled:t.isTaken(u),"aria-label":n[u],onClick:()=>O(u)}),D("bdi",{children:n[u]}),t.isTaken(u)&&D("span",{class:"ac-caption",children:"used"})]},u))}),D("div",{class:"ac-caption","aria-live":"polite",children:I})]})}var ye=`/* A review. Its card is as wide as the cell. */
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
`;import{jsx as m,jsxs as E}from"askcard:shell";var je=150,G=t=>t.toLocaleString("en");function Fe({sheet:t}){let{view:e,listing:i,decided:r}=t,[a,o]=ke(i.search),n=()=>a!==t.listing.search&&t.list({search:a});Ae(()=>{let c=setTimeout(n,je);return()=>clearTimeout(c)},[a]);function d(c){if(!(c.isComposing||c.ctrlKey||c.metaKey)){if(c.key==="Escape"&&a)o("");else if(c.key==="Enter"||c.key==="ArrowDown")n(),V(c.target);else return;c.preventDefault()}}function s(){t.showsPairs=!t.showsPairs,t.moveTo(t.cursor,-2)}return E("div",{class:"ac-rows-bar",children:[m("input",{class:"ac-input",type:"search",placeholder:"Search rows","aria-label":"Search rows",value:a,onInput:({currentTarget:c})=>o(c.value),onKeyDown:d}),E("label",{class:"ac-only",children:[m("input",{class:"ac-switch",type:"checkbox",checked:i.only_undecided,onChange:({currentTarget:c})=>t.list({only_undecided:c.checked})}),"Only undecided"]}),e.fields.length>0&&m(N,{text:t.showsPairs?"Show as table":"Show as pairs",onClick:s}),E("div",{class:"ac-tally",role:"status",children:[t.count<e.count&&m("span",{children:`${G(t.count)} shown ·`}),E("span",{children:[m("b",{children:G(r)}),` of ${G(e.count)} decided`]}),m("i",{"aria-hidden":!0,style:{"--ac-share":`${100*r/e.count}%`}})]})]})}function Ue({sheet:t}){let{labels:e,keys:i,unique:r,has_suggestions:a,offered:o}=t.view,[n,d]=ke(!1),s="Set the undecided rows shown to",c=t.isBusy||t.decided===t.view.count,l=(p,g,x)=>m(N,{text:p,"aria-label":x,held:c,onClick:g});return E("div",{class:"ac-rows-bar ac-bulk",children:[!r&&i.length>0&&m("span",{"aria-hidden":!0,children:s}),!r&&i.map((p,g)=>l(`${e[g]}`,()=>t.bulk("set",g),`${s} ${e[g]}`)),!r&&!i.length&&l(`${s}…`,()=>d(!0)),a&&l("Take the suggestions",()=>t.bulk("suggested")),o>0&&l("Use last time's verdicts",()=>t.bulk("offered")),E("span",{class:"ac-history",children:[m(N,{text:"Undo",held:!t.canUndo,onClick:t.undo}),m(N,{text:"Redo",held:!t.canRedo,onClick:t.redo})]}),n&&m(ie,{sheet:t,title:s,text:"",picked:null,pick:p=>t.bulk("set",p),close:()=>d(!1)})]})}function qe({sheet:t,id:e}){let{keys:i,labels:r,descriptions:a,has_suggestions:o,offered:n}=t.view,d=t.column===-2?i.length?"Note":"Pick":"Open",s=[...i.map((c,l)=>[c,[r[l],a[l]].filter(Boolean).join(": ")]),!i.length&&["A–Z","Find a verdict"],(o||n>0)&&["Space","Take the badge"],["Enter",d],["⌫","Clear"],["↑↓","Move"]];return m("div",{class:"ac-keys",id:e,children:s.map((c,l)=>c&&E("span",{"data-verdict":l<i.length,children:[m("kbd",{children:c[0]})," ",m("bdi",{children:c[1]})]}))})}function Qe({sheet:t}){let e=t.current,r=(e&&t.opened!=="box"?Object.keys(t.draftOf(e).edits):[]).find(n=>e?.problems[n]),a=r!==void 0&&`${r}: ${e?.problems[r]}`,o=!t.count&&!t.isBusy;return m("div",{class:"ac-rows-message",role:"status","data-error":!!a,children:a||t.message||(o?"No rows to show.":null)})}function Xe({view:t,store:e,at:i,ids:r,handle:a}){let o=re(e,i,t),[n,d]=[He(null),Ne(ze,[])],s=o.current;We(a,()=>({focusTarget:()=>n.current?.querySelector("[role=grid]"),typingTarget:()=>n.current?.querySelector("[type=search]"),onKey:(p,g)=>!g.matches("textarea,[type=search]")&&q(p,o)}));let c=o.showsPairs?ge:me,l=m(c,{sheet:o,home:d,labelledBy:r.text});return E("div",{class:"ac-rows",ref:n,dir:"ltr",children:[m(Fe,{sheet:o}),E("div",{class:"ac-stage",children:[t.has_preview?m(Ge,{store:e,at:i,position:s?.position,name:`row ${s?.name}`,children:l}):l,s&&o.opened==="picker"&&m(ie,{sheet:o,title:`Verdict for row ${s.name}`,text:o.pickerText,picked:o.draftOf(s).verdict,pick:p=>U(o,p),close:()=>o.close()})]}),s&&o.opened==="text"&&E("div",{class:"ac-whole",role:"group","aria-label":"Whole text",tabIndex:0,children:[m("bdi",{class:"ac-caption",children:`${t.columns[o.column]?.name}, row ${s.name}`}),m("div",{dir:"auto",children:o.wholeText})]}),E("div",{class:"ac-under",children:[m(qe,{sheet:o,id:`${d}-keys`}),m(Qe,{sheet:o})]}),m(Ue,{sheet:o})]})}function Ye(t,{labels:e}){let i=Object.entries(t?.edits??{}).map(([r,a])=>[r,W(a)]);return{hash:W(t?.hash),verdict:Ke(t?.verdict,e.length)?t.verdict:null,note:W(t?.note),edits:Object.fromEntries(i)}}var Ze={styles:ye,Field:Xe,mend(t,e){let i=Object.entries(t.rows??{}).filter(([r])=>/^-?\d+$/.test(r));return{basis:W(t.basis),rows:Object.fromEntries(i.map(([r,a])=>[r,Ye(a,e)])),bulk:W(t.bulk),gained:Number.isInteger(t.gained)?t.gained:0}},isFilled:z,hasText:z,warning(t,e){let i=e.count-e.settled-t.gained;return i<=0?"":`${i===1?"1 row is":`${G(i)} rows are`} undecided. Submit again to go on without a verdict for ${i===1?"it":"them"}.`},Actions({view:t,state:e,store:i}){return m(N,{look:"button ac-primary",text:"Submit",held:i.isHeld(),"data-ready":t.settled+e.gained===t.count,onClick:({detail:r})=>r<2&&i.send("submit")})}},Tt=Ze;export{Tt as default};
