/* Made by `make js`. Do not edit. */
import{asText as K,Button as N,isBelow as Ge,uniqueId as He,useEffect as Ue,useImperativeHandle as Xe,useLayoutEffect as Fe,useMemo as je,useRef as qe,useState as ne,WithPreview as Je}from"askcard:shell";import{isCommand as he,useLayoutEffect as $e,useRef as Me}from"askcard:shell";import{isCommand as le}from"askcard:shell";var J=class{constructor(e,i,a){this.store=e;this.at=i;this.view=a;this.listing=a.listing,this.count=a.first_page.count,this.showsPairs=a.fields.length>0,this.#t={listing:a.listing,bulk:""},this.#y(0,a.first_page),z(this.state)&&(this.listing={...a.listing,id:`${Math.random()}`})}store;at;view;listing;count;cursor=0;column=-2;moves=0;opened;isJustClicked=!1;strayAt=-1/0;wholeText="";pickerText="";message="";showsPairs;watchers=new Set;isReplacing=!1;#e=!1;#i=new Map;#a=new Set;#t;#s=[];#c=[];#l;#n=!1;#u;get state(){return this.store.answer(this.at)}get decided(){return this.view.settled+this.state.gained}get current(){return this.#i.get(this.cursor)}get canUndo(){return this.#l===this.state.rows&&this.#s.length>0}get canRedo(){return this.#l===this.state.rows&&this.#c.length>0}get isBusy(){return this.#e||this.isReplacing}get#d(){return this.isReplacing||this.store.sending}row=e=>this.#i.get(e);draftOf=e=>this.state.basis===this.view.basis&&this.state.rows[e.position]||e.start;need(e,i){let{page_size:a,basis:s}=this.view,{listing:r,state:n}=this;if(n.basis!==s&&z(n))return void this.#w("carry");(this.#t.listing!==r||this.#t.bulk!==n.bulk)&&(this.#e=!0,this.#r(),this.#t={listing:r,bulk:n.bulk},this.#a.clear());let l=Math.min(i+a/2,Math.max(this.count-1,0));for(let c=Math.floor(e/a);c*a<=l;c++)this.#v(c);this.#v(Math.floor(this.cursor/a))}list(e){this.listing={...this.listing,...e,id:`${Math.random()}`},this.message="",this.moveTo(0)}moveTo(e,i=this.column){this.close(),e!==this.cursor&&(this.message=""),this.cursor=Math.max(0,Math.min(e,this.count-1)),this.column=i,this.moves++,this.#r()}decide(e){return e!==null&&this.isTaken(e)?(this.say(`${this.view.labels[e]} can be used once. Clear it from its row first.`),!1):this.#o({verdict:e})}isTaken(e){if(!this.view.unique)return!1;let[{rows:i},a]=[this.state,this.current?.position],s=this.view.taken[e];return s!==void 0&&s!==a&&!i[s]?!0:Object.entries(i).some(([r,n])=>n.verdict===e&&+r>=0&&+r!==a)}lacking(e){let{note:i,edits:a}=this.draftOf(e);return{edits:Object.entries(e.offer?.edits??{}).filter(([s])=>!Object.hasOwn(a,s)),note:i?"":e.offer?.note??""}}takeBadge(){let e=this.current,i=e?.offer?.verdict??e?.suggestion??null;if(!e||i===null||this.isTaken(i))return i!==null&&this.decide(i);let{note:a,edits:s}=this.draftOf(e),r={note:a||(e.offer?.note??""),edits:{...e.offer?.edits,...s}};return this.#o({verdict:i,...r})}async open(e=""){let i=this.current;if(!(!i||this.#e||this.#d)){if(this.column===-2)[this.opened,this.pickerText]=["picker",e];else if(this.column===-1||this.view.columns[this.column]?.is_editable)[this.opened,this.#u]=["box",this.draftOf(i)];else{let{moves:a}=this;[this.opened,this.wholeText]=["text",i.cells[this.column]??""],this.#r();let{text:s}=await this.#p("cell",{start:i.position,target:this.column});a===this.moves&&(this.wholeText=s)}this.#r()}}type(e){this.isJustClicked=!1;let[i,a]=[this.current,this.view.columns[this.column]?.name];if(a===void 0)this.#o({note:e});else{let{[a]:s,...r}=this.draftOf(i).edits;this.#o({edits:e===i.originals[a]?r:{...r,[a]:e}})}this.#n=!0}cancel(){let e=this.#n;this.#n=!1,e&&this.#u&&this.#o(this.#u),this.close()}close(){this.strayAt=-1/0,this.opened==="box"&&this.column!==-1&&this.#x(),this.#n=this.isJustClicked=!1,this.opened=void 0,this.#r()}bulk(e,i=0){this.#d||this.#w(e,i)}undo=()=>this.canUndo&&this.#f(this.#s,this.#c);redo=()=>this.canRedo&&this.#f(this.#c,this.#s);say(e){this.message=e,this.#r()}#r(){for(let e of this.watchers)e()}#f(e,i){this.#d||(this.close(),this.message="",i.push(e.pop()()),this.#r())}#m(e,i=!1){this.#l!==this.state.rows&&(this.#s=[]);let a=e();i||this.#s.push(a),this.#c=[],this.#r()}#o(e){let i=this.current;if(!i||this.#e||this.#d)return!1;this.message="";let a={...this.draftOf(i),...e};return this.#m(this.#g(i,a,this.cursor,this.listing),this.#n),!0}#g(e,i,a,s){return()=>{let{[e.position]:r,...n}=this.state.rows,l=c=>+((c??e.start).verdict!==null);return i&&(n[e.position]=i),s!==this.listing?this.message=`Changed row ${e.name}.`:a!==this.cursor&&([this.cursor,this.moves]=[a,this.moves+1]),this.#h({rows:n,gained:this.state.gained+l(i)-l(r)}),!this.opened&&(i??e.start).edits!==(r??e.start).edits&&this.#x(),this.#g(e,r,a,s)}}#b({rows:e,bulk:i,gained:a}){return()=>{let s=this.state;return this.listing.only_undecided&&(this.listing={...this.listing,id:`${Math.random()}`}),this.#h({rows:e,bulk:i,gained:a}),this.#b(s)}}#h(e){this.#l=e.rows,this.store.edit(this.at,{...e,basis:this.view.basis})}async#w(e,i=0){if(this.isReplacing)return;this.isReplacing=!0,this.close();let{state:a,text:s}=await this.#p(e,{target:i});this.isReplacing=e==="carry"&&!a,a&&e==="carry"?this.#h(a):a&&a.gained!==this.state.gained&&this.#m(this.#b(a)),this.say(s)}#x(){this.#a.delete(Math.floor(this.cursor/this.view.page_size))}async#v(e){if(this.#a.has(e))return;this.#a.add(e);let i=this.#t,a=await this.#p("page",{start:e*this.view.page_size});i===this.#t&&(this.#e&&this.#i.clear(),this.#e=!1,this.count=a.count,this.cursor=Math.max(0,Math.min(this.cursor,this.count-1)),this.#y(e,a),this.#r())}#y(e,{rows:i,text:a}){this.#i.size>1e3&&this.#k(e),this.#a.add(e),this.message=a||this.message;for(let[s,r]of i.entries())this.#i.set(e*this.view.page_size+s,r)}#k(e){let i=a=>Math.floor(a/this.view.page_size);for(let a of this.#i.keys())Math.abs(i(a)-e)<=2||i(a)===i(this.cursor)||(this.#i.delete(a),this.#a.delete(i(a)))}#p(e,i){let a={want:e,state:this.state,listing:this.listing,...i};return this.store.exchange(this.at,a)}},z=t=>{for(let e in t.rows)return!0;return t.bulk!==""},q=new WeakMap;function oe(t,e,i){return q.has(t)||q.set(t,new J(t,e,i)),q.get(t)}var ce=10,Te=1e3;function Ce({view:t,showsPairs:e}){let i=e?t.fields.flatMap(({columns:a})=>a):t.columns.keys();return e?[...i,-2,-1]:[...i,-1,-2]}function de({key:t,code:e}){return(/^(?!\p{sc=Latin})\p{L}$/u.test(t)?e.replace("Key",""):t).toUpperCase()}function Q(t,e){t.decide(e)&&t.moveTo(t.cursor+1)}function Y(t,e){let i=le(t)&&de(t);if(i==="Z"&&!t.shiftKey)e.undo();else if(i==="Z"||i==="Y")e.redo();else return!1;return!0}function Oe({key:t},e){let a={...{ArrowDown:1,ArrowUp:-1,PageDown:ce,PageUp:-ce},Home:-e.count,End:e.count}[t],s={ArrowLeft:-1,ArrowRight:1}[t];if(a)e.moveTo(e.cursor+a);else if(s){let r=Ce(e);e.moveTo(e.cursor,r[r.indexOf(e.column)+s])}else return!1;return!0}function G(t,e){if(!e)return!1;let[{verdict:i},{edits:a,note:s}]=[t.draftOf(e),t.lacking(e)];return i===null?(e.offer?.verdict??e.suggestion)!==null:i===e.offer?.verdict&&(a.length>0||s!=="")}function H(t,e){if(!e.offer||!G(t,e))return"";let{edits:i,note:a}=t.lacking(e);return[`Last time: ${t.view.labels[e.offer.verdict]}`,...i.map(([r,n])=>`${r} = ${n||"null"}`),a&&`“${a}”`].filter(Boolean).join("; ")}function ue(t,e){let{key:i}=t,{keys:a}=e.view;if(Y(t,e))return!0;if(t.altKey||t.isComposing||le(t)&&!/^(Home|End)$/.test(i))return!1;if(Oe(t,e))return!0;let s=a.indexOf(de(t));if(i==="Escape"&&e.opened)e.close();else if(i==="Backspace"||i==="Delete")e.decide(null);else if(i==="Enter"||i==="F2"){if(t.repeat)return!0;e.column===-2&&a.length&&(e.column=-1),e.opened?e.close():e.open()}else{if(i.length>1)return!1;if(t.repeat)return!0;t.timeStamp-e.strayAt<Te?e.strayAt=t.timeStamp:i===" "?G(e,e.current)&&e.takeBadge()&&e.moveTo(e.cursor+1):s>=0?Q(e,s):a.length?(e.strayAt=t.timeStamp,e.say(`${i} is no verdict's key. To type, press Enter first; to decide, pause a moment.`)):(e.column=-2,e.open(i))}return!0}import{jsx as R,jsxs as U}from"askcard:shell";var Z=(t,e,i)=>`${t}-${e}-${i}`;function V(t){t.closest(".ac-sheet")?.querySelector("[role=grid]")?.focus({preventScroll:!0})}function ee({sheet:t,index:e,home:i},a){let s=t.cursor===e&&t.column===a;return{id:Z(i,e,a),role:a===0?"rowheader":"gridcell","data-active":s,onClick({target:r,currentTarget:n}){if(r.closest("textarea,label,button"))return;let c=[...n.children].some(d=>d.scrollWidth>d.clientWidth),o=a===-1||t.view.columns[a]?.is_editable;t.moveTo(e,a),(o||c&&a!==-2)&&t.open(),t.isJustClicked=!!o}}}function pe({sheet:t,text:e,name:i}){let a=Me(null);$e(()=>{a.current?.focus({preventScroll:!0}),t.column===-1?a.current?.setSelectionRange(e.length,e.length):a.current?.select()},[]);function s(r){let n=r.key==="Enter"&&!r.shiftKey,l=n&&t.isJustClicked&&!he(r);if(t.isJustClicked=!1,l)return r.preventDefault();r.isComposing||!(n||r.key==="Escape"||r.key==="Tab")||(r.key==="Escape"&&t.cancel(),he(r)||r.preventDefault(),V(r.target))}return R("textarea",{class:"ac-cell-box",ref:a,rows:1,dir:"auto","aria-label":i,value:e,onInput:({currentTarget:r})=>t.type(r.value),onKeyDown:s,onBlur:()=>document.hasFocus()&&t.opened==="box"&&t.close()})}var Pe=/(^ +| +$| {2,}|(?:[^\S ]|\u200b)+)/,_e=t=>t.split(Pe).map((e,i)=>i%2?R("span",{class:"ac-space",children:e}):e);function te(t){let{sheet:e,row:i,column:a,span:s}=t,{name:r,is_number:n,is_editable:l}=e.view.columns[a],c=ee(t,a),{edits:o}=e.draftOf(i),d=l&&Object.hasOwn(o,r)?o[r]:void 0,[g,m]=[i.cells[a]??null,d!==void 0&&i.problems[r]],w=d===void 0?g:d.trim()?i.readings[r]??d:null,S=e.showsPairs&&d===void 0&&w!==null&&i.pieces[r];return U("div",{...c,class:"ac-value","aria-colspan":s,"aria-readonly":!l,"aria-invalid":!!m||void 0,"data-number":n,"data-edited":d!==void 0,title:m||(d===void 0?void 0:`Edited. It was ${g??"null"}`),children:[R("bdi",{class:w===null?"ac-null":void 0,children:S?S.map((x,v)=>v%2?x&&R("mark",{children:x}):x):_e(w??"null")}),c["data-active"]&&e.opened==="box"&&R(pe,{sheet:e,text:d??i.originals[r]??"",name:`${r} of row ${i.name}`})]})}function ie(t){let{sheet:e,row:i}=t,[a,{note:s}]=[ee(t,-1),e.draftOf(i)];return U("div",{...a,class:"ac-value ac-row-note","data-empty":!s,title:s||void 0,children:[R("bdi",{children:s}),a["data-active"]&&e.opened==="box"&&R(pe,{sheet:e,text:s,name:`Note on row ${i.name}`})]})}function ae(t){let{sheet:e,row:i,index:a,home:s}=t,{labels:r,keys:n,descriptions:l}=e.view,{verdict:c}=e.draftOf(i),o=i.offer?.verdict??null,d=G(e,i)?o??i.suggestion:null,g=o===null?"Suggested":"Last time",{edits:m,note:w}=e.lacking(i),S=m.length?" + edits":w&&" + note";function x(y,b){V(y.target),e.moveTo(a,-2),b()}let v=(y,b)=>x(y,()=>b!==c?e.decide(b):y.detail<2&&e.decide(null));return U("div",{...ee(t,-2),class:"ac-verdicts",children:[n.map((y,b)=>U("label",{class:"ac-verdict",title:l[b]??r[b],"data-badged":d===b,children:[R("input",{type:"radio",name:`${s}-${a}`,tabIndex:-1,checked:c===b,"aria-label":r[b],onClick:T=>v(T,b)}),R("kbd",{"aria-hidden":!0,children:y}),R("bdi",{"aria-hidden":!0,children:r[b]})]})),!n.length&&R("button",{type:"button",class:"ac-picked",tabIndex:-1,"aria-haspopup":"dialog","data-empty":c===null,onClick:y=>x(y,()=>e.open()),children:R("bdi",{children:c===null?"Pick":r[c]})}),d!==null&&R("button",{type:"button",class:"ac-badge",tabIndex:-1,"data-offered":o!==null,title:H(e,i)||`${g}: ${r[d]}`,onClick:y=>x(y,()=>e.takeBadge()),children:`${g}: ${r[d]}${S}`})]})}import{Button as fe,useLayoutEffect as A,useMemo as De,useRef as Le,useState as F}from"askcard:shell";var X=class{constructor(e,i){this.view=e;this.#a.font=`600 ${i}`,this.#e=e.columns.map(({name:o,is_editable:d})=>this.#t(o)+(d?22:8)),this.#a.font=i;let a=e.labels.slice(0,200).map(o=>Math.min(this.#t(o),170)),s=Math.max(...a),r=e.has_suggestions||e.offered>0,n=e.offered?"Last time:  + edits":"Suggested: ",l=r?.85*(this.#t(n)+Math.min(s,130))+24:0,c=a.reduce((o,d)=>o+d+39,14);this.full=Math.ceil((e.keys.length?c:s+56)+l),this.bare=e.keys.length?Math.max(72,30*a.length+12):140}view;full;bare;#e;#i=new WeakSet;#a=document.createElement("canvas").getContext("2d");add(e){this.#i.has(e)||(this.#i.add(e),e.cells.forEach((i,a)=>{let s=this.#t((i??"null").slice(0,60).replace(/\d/g,"0")),r=this.view.columns[a]?.is_editable?s*1.15:s;this.#e[a]=Math.max(this.#e[a]??0,r)}))}style(e){let i=e?this.bare:this.full,a=this.#e.map(n=>Math.min(Math.ceil(n)+22,300)),s=a.map((n,l)=>n>1.4*140&&!this.view.columns[l]?.is_number?140:n);return{"--ac-tracks":`${a.map((n,l)=>`minmax(${s[l]}px, ${n}fr)`).join(" ")} minmax(64px, 160fr) ${i}px`,"--ac-least":`${s.reduce((n,l)=>n+l,64+i)}px`,scrollPaddingInline:`${e?0:s[0]}px ${i}px`}}#t(e){return this.#a.measureText(e).width}};import{jsx as f,jsxs as M}from"askcard:shell";var _=32,re=12,me=4,Ie=50,Ve=8e6;function ge({sheet:t,home:e,labelledBy:i},a){return{id:e,role:"grid",tabIndex:0,"aria-labelledby":i,"aria-describedby":`${e}-keys`,"aria-busy":t.isBusy,"aria-activedescendant":a?Z(e,t.cursor,t.column):void 0,onKeyDown(s){!s.target.matches("textarea,[role=columnheader] *")&&ue(s,t)&&s.preventDefault()}}}function Ae(t){let{sheet:e,row:i,index:a}=t,[s,r]=[e.cursor===a,e.draftOf(i)];return De(()=>M("div",{role:"row","aria-rowindex":a+2,"aria-selected":s,"data-decided":r.verdict!==null,children:[e.view.columns.map((n,l)=>f(te,{...t,column:l})),f(ie,{...t}),f(ae,{...t})]}),[i,r,s&&{}])}function ze({sheet:t,column:e}){let{name:i,is_number:a,is_editable:s}=t.view.columns[e]??{},{sort:r,descending:n}=t.listing,l=r===e?n?"descending":"ascending":void 0,c={sort:l==="descending"?null:e,descending:l==="ascending"};return f("div",{role:"columnheader","aria-sort":l,"data-number":a,"data-editable":s,children:f("button",{type:"button",tabIndex:t.column===e?0:-1,title:`Sort by ${i}`,onClick:()=>t.list(c),children:f("bdi",{children:i})})})}function be(t){let{sheet:e,home:i}=t,{count:a,cursor:s,view:r}=e,n=Le(null),[l,c]=F(0),[o,d]=F(!1),[g,m]=F(1/0),w=Math.min(r.count,re)*_,S=Math.min(a*_,Ve),x=S>w?(a*_-w)/(S-w):1,v=Math.min(l,Math.max(0,S-w)),y=a<=Ie,b=y?0:Math.max(0,Math.floor(v*x/_)-me),T=y?a:Math.min(a,b+re+2*me),[O,$]=F(),L=!!O&&O.full>g*.48;A(()=>{e.need(b,T)}),A(()=>{let p=n.current,k=new ResizeObserver(()=>{let{fontSize:W,fontFamily:Ee}=getComputedStyle(p);W&&$(Re=>Re??new X(r,`${W} ${Ee}`)),m(p.offsetWidth)});return k.observe(p),()=>k.disconnect()},[]),A(()=>{if(!e.moves)return;let p=n.current,k=Math.min(Math.max(v*x,(s+1)*_-w),s*_);k!==v*x&&(p.scrollTop=k/x,c(k/x))},[e.moves]),A(()=>{e.column!==-2&&n.current?.querySelector("[data-active=true]")?.scrollIntoView({block:"nearest",inline:"nearest"})},[e.column]);let B=[];for(let p=b;p<T;p++){let k=e.row(p);k&&O?.add(k),B.push(k?f(Ae,{sheet:e,row:k,index:p,home:i},p):f("div",{class:"ac-unloaded"},p))}let I=O?.style(L);function u(){let{scrollWidth:p,scrollLeft:k,clientWidth:W}=n.current;d(p-k-W>8)}return A(u,[g,I?.["--ac-least"]]),M("div",{...ge(t,s>=b&&s<T&&!!e.current),class:"ac-grid",ref:n,style:I,"data-more":o,"aria-rowcount":a+1,"data-compact":L,"data-scrolls":a>re,onScroll:({currentTarget:{scrollTop:p}})=>{Math.abs(p-v)>=1&&c(p),u()},children:[M("div",{role:"row",class:"ac-headings","aria-rowindex":1,children:[r.columns.map((p,k)=>f(ze,{sheet:e,column:k})),f("div",{role:"columnheader",children:"Note"}),f("div",{role:"columnheader",children:"Verdict"})]}),f("div",{role:"rowgroup",style:{height:`${w}px`},children:f("div",{class:"ac-lines",style:{height:`${S}px`},children:f("div",{style:{translate:`0 ${v-v*x+b*_}px`},children:B})})})]})}function we(t){let{sheet:e,home:i}=t,{cursor:a,current:s,count:r,view:n}=e;A(()=>{e.need(a,a)});let l=s&&{sheet:e,row:s,index:a,home:i},c=o=>!!s?.pieces[n.columns[o[0]??0]?.name??""];return M("div",{class:"ac-pair",children:[M("div",{class:"ac-pair-bar",children:[f("b",{children:s?`Pair ${(a+1).toLocaleString("en")} of ${r.toLocaleString("en")}`:"No pair"}),s&&n.columns[0]?.name!=="#"&&f("bdi",{class:"ac-caption",children:s.name}),f(fe,{text:"Previous",held:a===0,onClick:()=>e.moveTo(a-1)}),f(fe,{text:"Next",held:a>=r-1,onClick:()=>e.moveTo(a+1)})]}),M("div",{...ge(t,!!s&&e.column!==0),class:"ac-pair-grid",children:[f("div",{role:"row",class:"ac-headings",children:["Field",...n.sides].map(o=>f("div",{role:"columnheader",children:o}))}),l&&n.fields.map(({name:o,columns:d})=>M("div",{role:"row","data-differs":c(d),children:[M("div",{role:"rowheader",children:[f("bdi",{children:o}),c(d)&&f("span",{role:"img","aria-label":"differs",children:"≠"})]}),d.map(g=>f(te,{...l,column:g,span:d.length===1?2:void 0}))]})),l&&M("div",{role:"row",class:"ac-pair-end","aria-selected":!0,children:[f(ae,{...l}),f(ie,{...l})]})]})]})}import{uniqueId as Ke,useLayoutEffect as xe,useMemo as ve,useRef as Ne,useState as ye}from"askcard:shell";import{jsx as D,jsxs as ke}from"askcard:shell";var Be=100;function se({sheet:t,title:e,text:i,picked:a,pick:s,close:r}){let{labels:n,descriptions:l}=t.view,[c,o]=ye(i),[d,g]=ye(),[m,w]=[Ne(null),ve(Ke,[])],S=ve(()=>n.map(u=>u.toLowerCase()),[]),x=c.trim().toLowerCase(),v=n.includes(c.trim())?n.indexOf(c.trim()):S.indexOf(x),y=x.split(/\s+/),b=[...S.keys()].filter(u=>u!==v&&y.every(p=>S[u]?.includes(p))),T=v<0?b:[v,...b],O=T.slice(0,Be),$=d===void 0?v:O[d]??-1;xe(()=>m.current?.focus(),[]),xe(()=>{m.current?.parentElement?.querySelector("[data-active=true]")?.scrollIntoView({block:"nearest"})},[$]);function L(u){if(u!==void 0&&t.isTaken(u))return t.decide(u);V(m.current),r(),u!==void 0&&s(u)}function B(u){let p={ArrowDown:1,ArrowUp:-1}[u.key];if(!u.isComposing){if(p)g(Math.max(0,Math.min(O.indexOf($)+p,O.length-1)));else if(u.key==="Escape")L();else{if(u.key!=="Enter")return;$>=0?L($):T.length===1&&o(n[T[0]])}u.preventDefault()}}let I=`${T.length.toLocaleString("en")} of ${n.length.toLocaleString("en")} · ↓ chooses`;return $>=0?I=`Enter takes ${n[$]}`:T.length===1&&(I="Enter completes the name"),ke("div",{class:"ac-picker",role:"dialog","aria-label":e,tabIndex:-1,onKeyDown:B,onFocusOut:({currentTarget:u,relatedTarget:p})=>document.hasFocus()&&!u.contains(p)&&r(),children:[D("bdi",{class:"ac-caption",children:e}),D("input",{class:"ac-input",type:"search",ref:m,"aria-label":"Filter verdicts",value:c,onInput:({currentTarget:u})=>{o(u.value),g(void 0)}}),D("div",{class:"ac-choices",role:"radiogroup","aria-label":"Verdicts",tabIndex:0,children:O.map(u=>ke("label",{"data-active":u===$,title:l[u],children:[D("input",{class:"ac-mark",type:"radio",name:w,tabIndex:-1,checked:u===a,disabled:t.isTaken(u),"aria-label":n[u],onClick:()=>L(u)}),D("bdi",{children:n[u]}),t.isTaken(u)&&D("span",{class:"ac-caption",children:"used"})]},u))}),D("div",{class:"ac-caption","aria-live":"polite",children:I})]})}var Se=`/* A review. Its card is as wide as the cell. */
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
  & .ac-space {
    padding-inline: 3px;
    border: solid var(--ac-muted);
    border-width: 0 0 1px;
    background: var(--ac-tint);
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
`;import{jsx as h,jsxs as C}from"askcard:shell";var Qe=150,j=t=>t.toLocaleString("en");function Ye({sheet:t}){let{view:e,listing:i,decided:a}=t,[s,r]=ne(i.search),n=()=>s!==t.listing.search&&t.list({search:s});Ue(()=>{let o=setTimeout(n,Qe);return()=>clearTimeout(o)},[s]);function l(o){if(!(o.isComposing||o.ctrlKey||o.metaKey)){if(o.key==="Escape"&&s)r("");else if(o.key==="Enter"||o.key==="ArrowDown")n(),V(o.target);else return;o.preventDefault()}}function c(){t.showsPairs=!t.showsPairs,t.moveTo(t.cursor,-2)}return C("div",{class:"ac-rows-bar",children:[h("input",{class:"ac-input",type:"search",placeholder:"Search rows","aria-label":"Search rows",value:s,onInput:({currentTarget:o})=>r(o.value),onKeyDown:l,onBlur:n}),C("label",{class:"ac-only",children:[h("input",{class:"ac-switch",type:"checkbox",checked:i.only_undecided,onChange:({currentTarget:o})=>t.list({only_undecided:o.checked})}),"Only undecided"]}),e.fields.length>0&&h(N,{text:t.showsPairs?"Show as table":"Show as pairs",onClick:c}),C("div",{class:"ac-tally",role:"status",children:[t.count<e.count&&h("span",{children:`${j(t.count)} shown ·`}),C("span",{children:[h("b",{children:j(a)}),` of ${j(e.count)} decided`]}),h("i",{"aria-hidden":!0,style:{"--ac-share":`${100*a/e.count}%`}})]})]})}function Ze({sheet:t}){let{labels:e,keys:i,unique:a,has_suggestions:s,offered:r}=t.view,[n,l]=ne(!1),c="Set the undecided rows shown to",o=t.isReplacing||t.decided===t.view.count,d=(g,m,w)=>h(N,{text:g,"aria-label":w,held:o,onClick:m});return C("div",{class:"ac-rows-bar ac-bulk",children:[!a&&i.length>0&&h("span",{"aria-hidden":!0,children:c}),!a&&i.map((g,m)=>d(`${e[m]}`,()=>t.bulk("set",m),`${c} ${e[m]}`)),!a&&!i.length&&d(`${c}…`,()=>l(!0)),s&&d("Take the suggestions",()=>t.bulk("suggested")),r>0&&d("Use last time's verdicts",()=>t.bulk("offered")),C("span",{class:"ac-history",children:[h(N,{text:"Undo",held:!t.canUndo,onClick:t.undo}),h(N,{text:"Redo",held:!t.canRedo,onClick:t.redo})]}),n&&h(se,{sheet:t,title:c,text:"",picked:null,pick:g=>t.bulk("set",g),close:()=>l(!1)})]})}function et({sheet:t,id:e}){let{keys:i,labels:a,descriptions:s,has_suggestions:r,offered:n}=t.view,l=t.column===-2?i.length?"Note":"Pick":"Open",c=[...i.map((o,d)=>[o,[a[d],s[d]].filter(Boolean).join(": ")]),!i.length&&["A–Z","Find a verdict"],(r||n>0)&&["Space","Take the badge"],["Enter",l],["⌫","Clear"],["↑↓","Move"]];return h("div",{class:"ac-keys",id:e,children:c.map((o,d)=>o&&C("span",{"data-verdict":d<i.length,children:[h("kbd",{children:o[0]})," ",h("bdi",{children:o[1]})]}))})}function tt({sheet:t}){let e=t.current,a=(e&&t.opened!=="box"?Object.keys(t.draftOf(e).edits):[]).find(c=>e?.problems[c]),s=a!==void 0&&`${a}: ${e?.problems[a]}`,r=e&&!t.showsPairs&&t.opened!=="box"&&t.draftOf(e).note,n=e&&H(t,e)||r&&`Note: ${r}`,l=!t.count&&!t.isBusy;return h("div",{class:"ac-rows-message",role:"status","data-error":!!s,children:s||t.message||(l?"No rows to show.":n)})}function it({view:t,store:e,at:i,ids:a,handle:s}){let r=oe(e,i,t),[n,l]=[qe(null),je(He,[])],c=r.current,[,o]=ne({});Fe(()=>{let m=()=>o({});return r.watchers.add(m),()=>{r.watchers.delete(m)}},[]),Xe(s,()=>({focusTarget:()=>n.current?.querySelector("[role=grid]"),typingTarget:()=>n.current?.querySelector("[type=search]"),onKey:(m,w)=>!w.matches("textarea,[type=search]")&&Y(m,r)}));let d=r.showsPairs?we:be,g=h(d,{sheet:r,home:l,labelledBy:a.text});return C("div",{class:"ac-sheet",ref:n,dir:"ltr",children:[t.remark&&h("bdi",{class:"ac-rows-remark",children:t.remark}),h(Ye,{sheet:r}),C("div",{class:"ac-stage",children:[t.has_preview?h(Je,{store:e,at:i,position:c?.position,name:`row ${c?.name}`,children:g}):g,c&&r.opened==="picker"&&h(se,{sheet:r,title:`Verdict for row ${c.name}`,text:r.pickerText,picked:r.draftOf(c).verdict,pick:m=>Q(r,m),close:()=>r.close()})]}),c&&r.opened==="text"&&C("div",{class:"ac-whole",role:"group","aria-label":"Whole text",tabIndex:0,children:[h("bdi",{class:"ac-caption",children:`${t.columns[r.column]?.name}, row ${c.name}`}),h("div",{dir:"auto",children:r.wholeText})]}),C("div",{class:"ac-under",children:[h(et,{sheet:r,id:`${l}-keys`}),h(tt,{sheet:r})]}),h(Ze,{sheet:r})]})}function at(t,{labels:e}){let i=Object.entries(t?.edits??{}).map(([a,s])=>[a,K(s)]);return{hash:K(t?.hash),verdict:Ge(t?.verdict,e.length)?t.verdict:null,note:K(t?.note),edits:Object.fromEntries(i)}}var rt={styles:Se,Field:it,mend(t,e){let i=Object.entries(t.rows??{}).filter(([a])=>/^-?\d+$/.test(a));return{basis:K(t.basis),rows:Object.fromEntries(i.map(([a,s])=>[a,at(s,e)])),bulk:K(t.bulk),gained:Number.isInteger(t.gained)?t.gained:0}},isFilled:z,hasText:z,warning(t,e){let i=e.count-e.settled-t.gained;return i<=0?"":`${i===1?"1 row is":`${j(i)} rows are`} undecided. Submit again to go on without a verdict for ${i===1?"it":"them"}.`},Actions({view:t,state:e,store:i}){return h(N,{look:"button ac-primary",text:"Submit",held:i.isHeld(),"data-ready":t.settled+e.gained===t.count,onClick:({detail:a})=>a<2&&i.send("submit")})}},Lt=rt;export{Lt as default};
