/* Made by `make js`. Do not edit. */
import{asText as K,Button as N,isBelow as Ne,uniqueId as Be,useEffect as Ae,useImperativeHandle as We,useLayoutEffect as Ge,useMemo as He,useRef as Xe,useState as oe,WithPreview as Fe}from"askcard:shell";import{isCommand as Te,useLayoutEffect as Me,useRef as Oe}from"askcard:shell";import{isCommand as ce}from"askcard:shell";var j=class{constructor(e,i,a){this.store=e;this.at=i;this.view=a;this.listing=a.listing,this.count=a.first_page.count,this.showsPairs=a.fields.length>0,this.#t={listing:a.listing,bulk:""},this.#y(0,a.first_page),z(this.state)&&(this.listing={...a.listing,id:`${Math.random()}`})}store;at;view;listing;count;cursor=0;column=-2;moves=0;opened;wholeText="";pickerText="";message="";showsPairs;watchers=new Set;isReplacing=!1;#e=!1;#i=new Map;#a=new Set;#t;#o=[];#c=[];#l;#n=!1;#u;get state(){return this.store.answer(this.at)}get decided(){return this.view.settled+this.state.gained}get current(){return this.#i.get(this.cursor)}get canUndo(){return this.#l===this.state.rows&&this.#o.length>0}get canRedo(){return this.#l===this.state.rows&&this.#c.length>0}get isBusy(){return this.#e||this.isReplacing}get#d(){return this.isReplacing||this.store.sending}row=e=>this.#i.get(e);draftOf=e=>this.state.basis===this.view.basis&&this.state.rows[e.position]||e.start;need(e,i){let{page_size:a,basis:o}=this.view,{listing:r,state:n}=this;if(n.basis!==o&&z(n))return void this.#b("carry");(this.#t.listing!==r||this.#t.bulk!==n.bulk)&&(this.#e=!0,this.#r(),this.#t={listing:r,bulk:n.bulk},this.#a.clear());let l=Math.min(i+a/2,Math.max(this.count-1,0));for(let s=Math.floor(e/a);s*a<=l;s++)this.#x(s);this.#x(Math.floor(this.cursor/a))}list(e){this.listing={...this.listing,...e,id:`${Math.random()}`},this.message="",this.moveTo(0)}moveTo(e,i=this.column){this.close(),e!==this.cursor&&(this.message=""),this.cursor=Math.max(0,Math.min(e,this.count-1)),this.column=i,this.moves++,this.#r()}decide(e){return e!==null&&this.isTaken(e)?(this.say(`${this.view.labels[e]} can be used once. Clear it from its row first.`),!1):this.#s({verdict:e})}isTaken(e){if(!this.view.unique)return!1;let[{rows:i},a]=[this.state,this.current?.position],o=this.view.taken[e];return o!==void 0&&o!==a&&!i[o]?!0:Object.entries(i).some(([r,n])=>n.verdict===e&&+r>=0&&+r!==a)}takeBadge(){let e=this.current,i=e?.offer?.verdict??e?.suggestion??null;if(!e||i===null||this.isTaken(i))return i!==null&&this.decide(i);let{note:a,edits:o}=this.draftOf(e),r={note:a||(e.offer?.note??""),edits:{...e.offer?.edits,...o}};return this.#s({verdict:i,...r})}async open(e=""){let i=this.current;if(!(!i||this.#e||this.#d)){if(this.column===-2)[this.opened,this.pickerText]=["picker",e];else if(this.column===-1||this.view.columns[this.column]?.is_editable)[this.opened,this.#u]=["box",this.draftOf(i)];else{let{moves:a}=this;[this.opened,this.wholeText]=["text",i.cells[this.column]??""],this.#r();let{text:o}=await this.#p("cell",{start:i.position,target:this.column});a===this.moves&&(this.wholeText=o)}this.#r()}}type(e){let[i,a]=[this.current,this.view.columns[this.column]?.name];if(a===void 0)this.#s({note:e});else{let{[a]:o,...r}=this.draftOf(i).edits;this.#s({edits:e===i.originals[a]?r:{...r,[a]:e}})}this.#n=!0}cancel(){let e=this.#n;this.#n=!1,e&&this.#u&&this.#s(this.#u),this.close()}close(){this.opened==="box"&&this.column!==-1&&this.#v(),this.#n=!1,this.opened=void 0,this.#r()}bulk(e,i=0){this.#d||this.#b(e,i)}undo=()=>this.canUndo&&this.#f(this.#o,this.#c);redo=()=>this.canRedo&&this.#f(this.#c,this.#o);say(e){this.message=e,this.#r()}#r(){for(let e of this.watchers)e()}#f(e,i){this.#d||(this.close(),this.message="",i.push(e.pop()()),this.#r())}#m(e,i=!1){this.#l!==this.state.rows&&(this.#o=[]);let a=e();i||this.#o.push(a),this.#c=[],this.#r()}#s(e){let i=this.current;if(!i||this.#e||this.#d)return!1;this.message="";let a={...this.draftOf(i),...e};return this.#m(this.#g(i,a,this.cursor,this.listing),this.#n),!0}#g(e,i,a,o){return()=>{let{[e.position]:r,...n}=this.state.rows,l=s=>+((s??e.start).verdict!==null);return i&&(n[e.position]=i),o!==this.listing?this.message=`Changed row ${e.name}.`:a!==this.cursor&&([this.cursor,this.moves]=[a,this.moves+1]),this.#h({rows:n,gained:this.state.gained+l(i)-l(r)}),!this.opened&&(i??e.start).edits!==(r??e.start).edits&&this.#v(),this.#g(e,r,a,o)}}#w({rows:e,bulk:i,gained:a}){return()=>{let o=this.state;return this.listing.only_undecided&&(this.listing={...this.listing,id:`${Math.random()}`}),this.#h({rows:e,bulk:i,gained:a}),this.#w(o)}}#h(e){this.#l=e.rows,this.store.edit(this.at,{...e,basis:this.view.basis})}async#b(e,i=0){if(this.isReplacing)return;this.isReplacing=!0,this.close();let{state:a,text:o}=await this.#p(e,{target:i});this.isReplacing=e==="carry"&&!a,a&&e==="carry"?this.#h(a):a&&a.gained!==this.state.gained&&this.#m(this.#w(a)),this.say(o)}#v(){this.#a.delete(Math.floor(this.cursor/this.view.page_size))}async#x(e){if(this.#a.has(e))return;this.#a.add(e);let i=this.#t,a=await this.#p("page",{start:e*this.view.page_size});i===this.#t&&(this.#e&&this.#i.clear(),this.#e=!1,this.count=a.count,this.cursor=Math.max(0,Math.min(this.cursor,this.count-1)),this.#y(e,a),this.#r())}#y(e,{rows:i,text:a}){this.#i.size>1e3&&this.#k(e),this.#a.add(e),this.message=a||this.message;for(let[o,r]of i.entries())this.#i.set(e*this.view.page_size+o,r)}#k(e){let i=a=>Math.floor(a/this.view.page_size);for(let a of this.#i.keys())Math.abs(i(a)-e)<=2||i(a)===i(this.cursor)||(this.#i.delete(a),this.#a.delete(i(a)))}#p(e,i){let a={want:e,state:this.state,listing:this.listing,...i};return this.store.exchange(this.at,a)}},z=t=>{for(let e in t.rows)return!0;return t.bulk!==""},U=new WeakMap;function ne(t,e,i){return U.has(t)||U.set(t,new j(t,e,i)),U.get(t)}var se=10;function Ee({view:t,showsPairs:e}){let i=e?t.fields.flatMap(({columns:a})=>a):t.columns.keys();return e?[...i,-2,-1]:[...i,-1,-2]}function le({key:t,code:e}){return(/^(?!\p{sc=Latin})\p{L}$/u.test(t)?e.replace("Key",""):t).toUpperCase()}function q(t,e){t.decide(e)&&t.moveTo(t.cursor+1)}function Q(t,e){let i=ce(t)&&le(t);if(i==="Z"&&!t.shiftKey)e.undo();else if(i==="Z"||i==="Y")e.redo();else return!1;return!0}function Re({key:t},e){let a={...{ArrowDown:1,ArrowUp:-1,PageDown:se,PageUp:-se},Home:-e.count,End:e.count}[t],o={ArrowLeft:-1,ArrowRight:1}[t];if(a)e.moveTo(e.cursor+a);else if(o){let r=Ee(e);e.moveTo(e.cursor,r[r.indexOf(e.column)+o])}else return!1;return!0}var Y=(t,e)=>!!e&&t.draftOf(e).verdict===null&&(e.offer?.verdict??e.suggestion)!==null;function de(t,e){let{key:i}=t,{keys:a}=e.view;if(Q(t,e))return!0;if(t.altKey||t.isComposing||ce(t)&&!/^(Home|End)$/.test(i))return!1;if(Re(t,e))return!0;let o=a.indexOf(le(t));if(i==="Escape"&&e.opened)e.close();else if(i==="Backspace"||i==="Delete")e.decide(null);else if(i==="Enter"||i==="F2"){if(t.repeat)return!0;e.column===-2&&a.length&&(e.column=-1),e.opened?e.close():e.open()}else{if(i.length>1)return!1;if(t.repeat)return!0;i===" "?Y(e,e.current)&&e.takeBadge()&&e.moveTo(e.cursor+1):o>=0?q(e,o):a.length?e.say(`${i} is no verdict's key. To type, press Enter first.`):(e.column=-2,e.open(i))}return!0}import{jsx as S,jsxs as G}from"askcard:shell";var Z=(t,e,i)=>`${t}-${e}-${i}`;function I(t){t.closest(".ac-sheet")?.querySelector("[role=grid]")?.focus({preventScroll:!0})}function J({sheet:t,index:e,home:i},a){let o=t.cursor===e&&t.column===a;return{id:Z(i,e,a),role:a===0?"rowheader":"gridcell","data-active":o,onClick({target:r,currentTarget:n}){if(r.closest("textarea,label,button"))return;let s=[...n.children].some(d=>d.scrollWidth>d.clientWidth),c=a===-1||t.view.columns[a]?.is_editable;t.moveTo(e,a),(c||s&&a!==-2)&&t.open()}}}function ue({sheet:t,text:e,name:i}){let a=Oe(null);Me(()=>{a.current?.focus({preventScroll:!0}),t.column===-1?a.current?.setSelectionRange(e.length,e.length):a.current?.select()},[]);function o(r){let n=r.key==="Enter"&&!r.shiftKey;r.isComposing||!(n||r.key==="Escape"||r.key==="Tab")||(r.key==="Escape"&&t.cancel(),Te(r)||r.preventDefault(),I(r.target))}return S("textarea",{class:"ac-cell-box",ref:a,rows:1,dir:"auto","aria-label":i,value:e,onInput:({currentTarget:r})=>t.type(r.value),onKeyDown:o,onBlur:()=>document.hasFocus()&&t.opened==="box"&&t.close()})}function ee(t){let{sheet:e,row:i,column:a,span:o}=t,{name:r,is_number:n,is_editable:l}=e.view.columns[a],s=J(t,a),{edits:c}=e.draftOf(i),d=l&&Object.hasOwn(c,r)?c[r]:void 0,[b,h]=[i.cells[a]??null,d!==void 0&&i.problems[r]],v=d===void 0?b:(i.readings[r]??d).trim()||null,w=e.showsPairs&&d===void 0&&v!==null&&i.pieces[r];return G("div",{...s,class:"ac-value","aria-colspan":o,"aria-readonly":!l,"aria-invalid":!!h||void 0,"data-number":n,"data-edited":d!==void 0,title:h||(d===void 0?void 0:`Edited. It was ${b??"null"}`),children:[S("bdi",{class:v===null?"ac-null":void 0,children:w?w.map((p,x)=>x%2?p&&S("mark",{children:p}):p):v??"null"}),s["data-active"]&&e.opened==="box"&&S(ue,{sheet:e,text:d??i.originals[r]??"",name:`${r} of row ${i.name}`})]})}function te(t){let{sheet:e,row:i}=t,[a,{note:o}]=[J(t,-1),e.draftOf(i)];return G("div",{...a,class:"ac-value ac-row-note","data-empty":!o,title:o||void 0,children:[S("bdi",{children:o}),a["data-active"]&&e.opened==="box"&&S(ue,{sheet:e,text:o,name:`Note on row ${i.name}`})]})}function ie(t){let{sheet:e,row:i,index:a,home:o}=t,{labels:r,keys:n,descriptions:l}=e.view,{verdict:s}=e.draftOf(i),c=i.offer?.verdict??null,d=Y(e,i)?c??i.suggestion:null,b=c===null?"Suggested":"Last time";function h(w,p){I(w.target),e.moveTo(a,-2),p()}let v=(w,p)=>h(w,()=>p!==s?e.decide(p):w.detail<2&&e.decide(null));return G("div",{...J(t,-2),class:"ac-verdicts",children:[n.map((w,p)=>G("label",{class:"ac-verdict",title:l[p]??r[p],"data-badged":d===p,children:[S("input",{type:"radio",name:`${o}-${a}`,tabIndex:-1,checked:s===p,"aria-label":r[p],onClick:x=>v(x,p)}),S("kbd",{"aria-hidden":!0,children:w}),S("bdi",{"aria-hidden":!0,children:r[p]})]})),!n.length&&S("button",{type:"button",class:"ac-picked",tabIndex:-1,"aria-haspopup":"dialog","data-empty":s===null,onClick:w=>h(w,()=>e.open()),children:S("bdi",{children:s===null?"Pick":r[s]})}),d!==null&&S("button",{type:"button",class:"ac-badge",tabIndex:-1,"data-offered":c!==null,title:[`${b}: ${r[d]}`,...Object.entries(i.offer?.edits??{}).map(w=>w.join(" = "))].join("; "),onClick:w=>h(w,()=>e.takeBadge()),children:`${b}: ${r[d]}`})]})}import{Button as he,useLayoutEffect as V,useMemo as Ce,useRef as Pe,useState as X}from"askcard:shell";var H=class{constructor(e,i){this.view=e;this.#a.font=`600 ${i}`,this.#e=e.columns.map(({name:s,is_editable:c})=>this.#t(s)+(c?22:8)),this.#a.font=i;let a=e.labels.slice(0,200).map(s=>Math.min(this.#t(s),170)),o=Math.max(...a),n=e.has_suggestions||e.offered>0?.85*(this.#t("Suggested: ")+Math.min(o,130))+24:0,l=a.reduce((s,c)=>s+c+39,14);this.full=Math.ceil((e.keys.length?l:o+56)+n),this.bare=e.keys.length?Math.max(72,30*a.length+12):140}view;full;bare;#e;#i=new WeakSet;#a=document.createElement("canvas").getContext("2d");add(e){this.#i.has(e)||(this.#i.add(e),e.cells.forEach((i,a)=>{let o=this.#t((i??"null").slice(0,60).replace(/\d/g,"0")),r=this.view.columns[a]?.is_editable?o*1.15:o;this.#e[a]=Math.max(this.#e[a]??0,r)}))}style(e){let i=e?this.bare:this.full,a=this.#e.map(n=>Math.min(Math.ceil(n)+22,300)),o=a.map((n,l)=>n>1.4*140&&!this.view.columns[l]?.is_number?140:n);return{"--ac-tracks":`${a.map((n,l)=>`minmax(${o[l]}px, ${n}fr)`).join(" ")} minmax(64px, 160fr) ${i}px`,"--ac-least":`${o.reduce((n,l)=>n+l,64+i)}px`,scrollPaddingInline:`${e?0:o[0]}px ${i}px`}}#t(e){return this.#a.measureText(e).width}};import{jsx as g,jsxs as O}from"askcard:shell";var $=32,ae=12,pe=4,$e=50,_e=8e6;function fe({sheet:t,home:e,labelledBy:i},a){return{id:e,role:"grid",tabIndex:0,"aria-labelledby":i,"aria-describedby":`${e}-keys`,"aria-busy":t.isBusy,"aria-activedescendant":a?Z(e,t.cursor,t.column):void 0,onKeyDown(o){!o.target.matches("textarea,[role=columnheader] *")&&de(o,t)&&o.preventDefault()}}}function De(t){let{sheet:e,row:i,index:a}=t,[o,r]=[e.cursor===a,e.draftOf(i)];return Ce(()=>O("div",{role:"row","aria-rowindex":a+2,"aria-selected":o,"data-decided":r.verdict!==null,children:[e.view.columns.map((n,l)=>g(ee,{...t,column:l})),g(te,{...t}),g(ie,{...t})]}),[i,r,o&&{}])}function Le({sheet:t,column:e}){let{name:i,is_number:a,is_editable:o}=t.view.columns[e]??{},{sort:r,descending:n}=t.listing,l=r===e?n?"descending":"ascending":void 0,s={sort:l==="descending"?null:e,descending:l==="ascending"};return g("div",{role:"columnheader","aria-sort":l,"data-number":a,"data-editable":o,children:g("button",{type:"button",tabIndex:t.column===e?0:-1,title:`Sort by ${i}`,onClick:()=>t.list(s),children:g("bdi",{children:i})})})}function me(t){let{sheet:e,home:i}=t,{count:a,cursor:o,view:r}=e,n=Pe(null),[l,s]=X(0),[c,d]=X(!1),[b,h]=X(1/0),v=Math.min(r.count,ae)*$,w=Math.min(a*$,_e),p=w>v?(a*$-v)/(w-v):1,x=Math.min(l,Math.max(0,w-v)),B=a<=$e,C=B?0:Math.max(0,Math.floor(x*p/$)-pe),R=B?a:Math.min(a,C+ae+2*pe),[T,M]=X(),D=!!T&&T.full>b*.48;V(()=>{e.need(C,R)}),V(()=>{let m=n.current,y=new ResizeObserver(()=>{let{fontSize:W,fontFamily:ke}=getComputedStyle(m);W&&M(Se=>Se??new H(r,`${W} ${ke}`)),h(m.offsetWidth)});return y.observe(m),()=>y.disconnect()},[]),V(()=>{if(!e.moves)return;let m=n.current,y=Math.min(Math.max(x*p,(o+1)*$-v),o*$);y!==x*p&&(m.scrollTop=y/p,s(y/p))},[e.moves]),V(()=>{e.column!==-2&&n.current?.querySelector("[data-active=true]")?.scrollIntoView({block:"nearest",inline:"nearest"})},[e.column]);let A=[];for(let m=C;m<R;m++){let y=e.row(m);y&&T?.add(y),A.push(y?g(De,{sheet:e,row:y,index:m,home:i},m):g("div",{class:"ac-unloaded"},m))}let L=T?.style(D);function u(){let{scrollWidth:m,scrollLeft:y,clientWidth:W}=n.current;d(m-y-W>8)}return V(u,[b,L?.["--ac-least"]]),O("div",{...fe(t,o>=C&&o<R&&!!e.current),class:"ac-grid",ref:n,style:L,"data-more":c,"aria-rowcount":a+1,"data-compact":D,"data-scrolls":a>ae,onScroll:({currentTarget:{scrollTop:m}})=>{Math.abs(m-x)>=1&&s(m),u()},children:[O("div",{role:"row",class:"ac-headings","aria-rowindex":1,children:[r.columns.map((m,y)=>g(Le,{sheet:e,column:y})),g("div",{role:"columnheader",children:"Note"}),g("div",{role:"columnheader",children:"Verdict"})]}),g("div",{role:"rowgroup",style:{height:`${v}px`},children:g("div",{class:"ac-lines",style:{height:`${w}px`},children:g("div",{style:{translate:`0 ${x-x*p+C*$}px`},children:A})})})]})}function ge(t){let{sheet:e,home:i}=t,{cursor:a,current:o,count:r,view:n}=e;V(()=>{e.need(a,a)});let l=o&&{sheet:e,row:o,index:a,home:i},s=c=>!!o?.pieces[n.columns[c[0]??0]?.name??""];return O("div",{class:"ac-pair",children:[O("div",{class:"ac-pair-bar",children:[g("b",{children:o?`Pair ${(a+1).toLocaleString("en")} of ${r.toLocaleString("en")}`:"No pair"}),o&&n.columns[0]?.name!=="#"&&g("bdi",{class:"ac-caption",children:o.name}),g(he,{text:"Previous",held:a===0,onClick:()=>e.moveTo(a-1)}),g(he,{text:"Next",held:a>=r-1,onClick:()=>e.moveTo(a+1)})]}),O("div",{...fe(t,!!o&&e.column!==0),class:"ac-pair-grid",children:[g("div",{role:"row",class:"ac-headings",children:["Field",...n.sides].map(c=>g("div",{role:"columnheader",children:c}))}),l&&n.fields.map(({name:c,columns:d})=>O("div",{role:"row","data-differs":s(d),children:[O("div",{role:"rowheader",children:[g("bdi",{children:c}),s(d)&&g("span",{role:"img","aria-label":"differs",children:"≠"})]}),d.map(b=>g(ee,{...l,column:b,span:d.length===1?2:void 0}))]})),l&&O("div",{role:"row",class:"ac-pair-end","aria-selected":!0,children:[g(ie,{...l}),g(te,{...l})]})]})]})}import{uniqueId as Ie,useLayoutEffect as we,useMemo as be,useRef as Ve,useState as ve}from"askcard:shell";import{jsx as _,jsxs as xe}from"askcard:shell";var ze=100;function re({sheet:t,title:e,text:i,picked:a,pick:o,close:r}){let{labels:n,descriptions:l}=t.view,[s,c]=ve(i),[d,b]=ve(),[h,v]=[Ve(null),be(Ie,[])],w=be(()=>n.map(u=>u.toLowerCase()),[]),p=s.trim().toLowerCase(),x=n.includes(s.trim())?n.indexOf(s.trim()):w.indexOf(p),B=p.split(/\s+/),C=[...w.keys()].filter(u=>u!==x&&B.every(m=>w[u]?.includes(m))),R=x<0?C:[x,...C],T=R.slice(0,ze),M=d===void 0?x:T[d]??-1;we(()=>h.current?.focus(),[]),we(()=>{h.current?.parentElement?.querySelector("[data-active=true]")?.scrollIntoView({block:"nearest"})},[M]);function D(u){if(u!==void 0&&t.isTaken(u))return t.decide(u);I(h.current),r(),u!==void 0&&o(u)}function A(u){let m={ArrowDown:1,ArrowUp:-1}[u.key];if(!u.isComposing){if(m)b(Math.max(0,Math.min(T.indexOf(M)+m,T.length-1)));else if(u.key==="Escape")D();else{if(u.key!=="Enter")return;M>=0?D(M):R.length===1&&c(n[R[0]])}u.preventDefault()}}let L=`${R.length.toLocaleString("en")} of ${n.length.toLocaleString("en")} · ↓ chooses`;return M>=0?L=`Enter takes ${n[M]}`:R.length===1&&(L="Enter completes the name"),xe("div",{class:"ac-picker",role:"dialog","aria-label":e,tabIndex:-1,onKeyDown:A,onFocusOut:({currentTarget:u,relatedTarget:m})=>document.hasFocus()&&!u.contains(m)&&r(),children:[_("bdi",{class:"ac-caption",children:e}),_("input",{class:"ac-input",type:"search",ref:h,"aria-label":"Filter verdicts",value:s,onInput:({currentTarget:u})=>{c(u.value),b(void 0)}}),_("div",{class:"ac-choices",role:"radiogroup","aria-label":"Verdicts",tabIndex:0,children:T.map(u=>xe("label",{"data-active":u===M,title:l[u],children:[_("input",{class:"ac-mark",type:"radio",name:v,tabIndex:-1,checked:u===a,disabled:t.isTaken(u),"aria-label":n[u],onClick:()=>D(u)}),_("bdi",{children:n[u]}),t.isTaken(u)&&_("span",{class:"ac-caption",children:"used"})]},u))}),_("div",{class:"ac-caption","aria-live":"polite",children:L})]})}var ye=`/* A review. Its card is as wide as the cell. */
/* biome-ignore-all lint/style/noDescendingSpecificity: the rules that it compares are for different elements */
.ac-card:has(.ac-sheet) {
  max-width: none;
}
.ac-sheet {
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
.ac-sheet .ac-button[aria-disabled="true"] {
  opacity: 0.5;
  cursor: default;
}
.ac-rows-remark {
  margin-top: -6px;
  color: var(--ac-muted);
  font-size: var(--ac-sm);
}
.ac-stage {
  position: relative;
}
.ac-sheet .ac-side {
  flex: 5 1 420px;
}
.ac-sheet .ac-pane {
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
.ac-card .ac-sheet [role="grid"]:focus-visible {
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
  content: "+ Note";
  color: var(--ac-muted);
  font-size: var(--ac-sm);
  white-space: nowrap;
}
.ac-card .ac-sheet .ac-cell-box {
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
.ac-card .ac-sheet kbd {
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
.ac-card .ac-sheet .ac-verdict:has(:checked) kbd {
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
    box-shadow: inset -1px -1px var(--ac-line);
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
.ac-card .ac-sheet [data-compact="true"] .ac-verdict kbd {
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

.ac-grid[data-more="true"] [role="row"] > :last-child::before {
  content: "";
  position: absolute;
  inset: 0 100% 1px auto;
  width: 28px;
  background: linear-gradient(90deg, transparent, var(--ac-fill) 90%);
  pointer-events: none;
}
/* A box is wider than a narrow cell. */
.ac-card .ac-sheet .ac-grid .ac-cell-box {
  z-index: 2;
  min-width: 120px;
}
.ac-card .ac-sheet .ac-grid .ac-row-note .ac-cell-box {
  left: auto;
  min-width: min(320px, 50cqw);
}
.ac-card .ac-grid .ac-picked:has(+ .ac-badge),
.ac-card .ac-grid .ac-picked + .ac-badge {
  flex: 1 1 0;
}
.ac-grid[data-compact="true"] .ac-picked + .ac-badge {
  flex: 0 1 auto;
  max-width: 50%;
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
  --ac-tracks: minmax(92px, 1fr) minmax(0, 3fr) minmax(0, 3fr);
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
  min-width: 0;
  min-height: 1.4em;
  max-height: 2.8em;
  overflow: hidden;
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
  border: 1px solid var(--ac-edge);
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
`;import{jsx as f,jsxs as E}from"askcard:shell";var Ue=150,F=t=>t.toLocaleString("en");function je({sheet:t}){let{view:e,listing:i,decided:a}=t,[o,r]=oe(i.search),n=()=>o!==t.listing.search&&t.list({search:o});Ae(()=>{let c=setTimeout(n,Ue);return()=>clearTimeout(c)},[o]);function l(c){if(!(c.isComposing||c.ctrlKey||c.metaKey)){if(c.key==="Escape"&&o)r("");else if(c.key==="Enter"||c.key==="ArrowDown")n(),I(c.target);else return;c.preventDefault()}}function s(){t.showsPairs=!t.showsPairs,t.moveTo(t.cursor,-2)}return E("div",{class:"ac-rows-bar",children:[f("input",{class:"ac-input",type:"search",placeholder:"Search rows","aria-label":"Search rows",value:o,onInput:({currentTarget:c})=>r(c.value),onKeyDown:l,onBlur:n}),E("label",{class:"ac-only",children:[f("input",{class:"ac-switch",type:"checkbox",checked:i.only_undecided,onChange:({currentTarget:c})=>t.list({only_undecided:c.checked})}),"Only undecided"]}),e.fields.length>0&&f(N,{text:t.showsPairs?"Show as table":"Show as pairs",onClick:s}),E("div",{class:"ac-tally",role:"status",children:[t.count<e.count&&f("span",{children:`${F(t.count)} shown ·`}),E("span",{children:[f("b",{children:F(a)}),` of ${F(e.count)} decided`]}),f("i",{"aria-hidden":!0,style:{"--ac-share":`${100*a/e.count}%`}})]})]})}function qe({sheet:t}){let{labels:e,keys:i,unique:a,has_suggestions:o,offered:r}=t.view,[n,l]=oe(!1),s="Set the undecided rows shown to",c=t.isReplacing||t.decided===t.view.count,d=(b,h,v)=>f(N,{text:b,"aria-label":v,held:c,onClick:h});return E("div",{class:"ac-rows-bar ac-bulk",children:[!a&&i.length>0&&f("span",{"aria-hidden":!0,children:s}),!a&&i.map((b,h)=>d(`${e[h]}`,()=>t.bulk("set",h),`${s} ${e[h]}`)),!a&&!i.length&&d(`${s}…`,()=>l(!0)),o&&d("Take the suggestions",()=>t.bulk("suggested")),r>0&&d("Use last time's verdicts",()=>t.bulk("offered")),E("span",{class:"ac-history",children:[f(N,{text:"Undo",held:!t.canUndo,onClick:t.undo}),f(N,{text:"Redo",held:!t.canRedo,onClick:t.redo})]}),n&&f(re,{sheet:t,title:s,text:"",picked:null,pick:b=>t.bulk("set",b),close:()=>l(!1)})]})}function Qe({sheet:t,id:e}){let{keys:i,labels:a,descriptions:o,has_suggestions:r,offered:n}=t.view,l=t.column===-2?i.length?"Note":"Pick":"Open",s=[...i.map((c,d)=>[c,[a[d],o[d]].filter(Boolean).join(": ")]),!i.length&&["A–Z","Find a verdict"],(r||n>0)&&["Space","Take the badge"],["Enter",l],["⌫","Clear"],["↑↓","Move"]];return f("div",{class:"ac-keys",id:e,children:s.map((c,d)=>c&&E("span",{"data-verdict":d<i.length,children:[f("kbd",{children:c[0]})," ",f("bdi",{children:c[1]})]}))})}function Ye({sheet:t}){let e=t.current,a=(e&&t.opened!=="box"?Object.keys(t.draftOf(e).edits):[]).find(l=>e?.problems[l]),o=a!==void 0&&`${a}: ${e?.problems[a]}`,r=e&&!t.showsPairs&&t.opened!=="box"&&t.draftOf(e).note,n=!t.count&&!t.isBusy;return f("div",{class:"ac-rows-message",role:"status","data-error":!!o,children:o||t.message||(n?"No rows to show.":r&&`Note: ${r}`)})}function Ze({view:t,store:e,at:i,ids:a,handle:o}){let r=ne(e,i,t),[n,l]=[Xe(null),He(Be,[])],s=r.current,[,c]=oe({});Ge(()=>{let h=()=>c({});return r.watchers.add(h),()=>{r.watchers.delete(h)}},[]),We(o,()=>({focusTarget:()=>n.current?.querySelector("[role=grid]"),typingTarget:()=>n.current?.querySelector("[type=search]"),onKey:(h,v)=>!v.matches("textarea,[type=search]")&&Q(h,r)}));let d=r.showsPairs?ge:me,b=f(d,{sheet:r,home:l,labelledBy:a.text});return E("div",{class:"ac-sheet",ref:n,dir:"ltr",children:[t.remark&&f("bdi",{class:"ac-rows-remark",children:t.remark}),f(je,{sheet:r}),E("div",{class:"ac-stage",children:[t.has_preview?f(Fe,{store:e,at:i,position:s?.position,name:`row ${s?.name}`,children:b}):b,s&&r.opened==="picker"&&f(re,{sheet:r,title:`Verdict for row ${s.name}`,text:r.pickerText,picked:r.draftOf(s).verdict,pick:h=>q(r,h),close:()=>r.close()})]}),s&&r.opened==="text"&&E("div",{class:"ac-whole",role:"group","aria-label":"Whole text",tabIndex:0,children:[f("bdi",{class:"ac-caption",children:`${t.columns[r.column]?.name}, row ${s.name}`}),f("div",{dir:"auto",children:r.wholeText})]}),E("div",{class:"ac-under",children:[f(Qe,{sheet:r,id:`${l}-keys`}),f(Ye,{sheet:r})]}),f(qe,{sheet:r})]})}function Je(t,{labels:e}){let i=Object.entries(t?.edits??{}).map(([a,o])=>[a,K(o)]);return{hash:K(t?.hash),verdict:Ne(t?.verdict,e.length)?t.verdict:null,note:K(t?.note),edits:Object.fromEntries(i)}}var et={styles:ye,Field:Ze,mend(t,e){let i=Object.entries(t.rows??{}).filter(([a])=>/^-?\d+$/.test(a));return{basis:K(t.basis),rows:Object.fromEntries(i.map(([a,o])=>[a,Je(o,e)])),bulk:K(t.bulk),gained:Number.isInteger(t.gained)?t.gained:0}},isFilled:z,hasText:z,warning(t,e){let i=e.count-e.settled-t.gained;return i<=0?"":`${i===1?"1 row is":`${F(i)} rows are`} undecided. Submit again to go on without a verdict for ${i===1?"it":"them"}.`},Actions({view:t,state:e,store:i}){return f(N,{look:"button ac-primary",text:"Submit",held:i.isHeld(),"data-ready":t.settled+e.gained===t.count,onClick:({detail:a})=>a<2&&i.send("submit")})}},Pt=et;export{Pt as default};
