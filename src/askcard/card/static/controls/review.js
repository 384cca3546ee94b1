/* Made by `make js`. Do not edit. */
import{asText as A,Button as K,isBelow as $e,uniqueId as Ze,useEffect as et,useImperativeHandle as tt,useLayoutEffect as it,useMemo as nt,useRef as at,useState as se,WithPreview as rt}from"askcard:shell";import{useLayoutEffect as Ce,useState as Pe}from"askcard:shell";var oe=10,ce=`
.ac-frame { border: 1px solid var(--ac-line); border-radius: 6px; scrollbar-width: thin; scrollbar-color: #8888 transparent }`;function le({key:t},e){return{ArrowDown:1,ArrowUp:-1,...{PageDown:oe,PageUp:-oe},End:e,Home:-e}[t]}var X=(t,e)=>Math.max(0,Math.min(t,e-1));function de(t){let[e,i]=Pe(1/0);return Ce(()=>{let n=t.current,a=new ResizeObserver(()=>i(n.offsetWidth));return a.observe(n),()=>a.disconnect()},[]),e}import{isCommand as me,useLayoutEffect as Ne,useRef as ze}from"askcard:shell";import{isCommand as he,isModifier as Le,makesCharacter as De}from"askcard:shell";var T=-1,k=-2,_e=1e3,z=({steps:t,undone:e})=>t.slice(0,t.length-e),B=t=>z(t).reduce((e,i)=>e+i.gained,0),q=class{constructor(e,i,n){this.store=e;this.at=i;this.view=n;this.listing=n.listing,this.count=n.first_page.count,this.showsPairs=n.fields.length>0,this.#n={listing:n.listing,bulk:""},this.#b(0,n.first_page),this.state.steps.length&&(this.listing={...n.listing,id:`${Math.random()}`})}store;at;view;listing;count;cursor=0;column=k;moves=0;opened;isJustClicked=!1;keyRun;wholeText="";pickerText="";message="";showsPairs;watchers=new Set;isReplacing=!1;#t=!1;#e=new Map;#i=new Set;#n;#a;#s=!1;#d;get state(){return this.store.answer(this.at)}get sum(){let{state:e}=this;if(this.#a?.state===e)return this.#a;let i={};for(let a of z(e))Object.assign(i,a.rows);let n=z(e).findLast(a=>a.bulk)?.bulk??"";return this.#a={state:e,rows:i,bulk:n,gained:B(e)},this.#a}get decided(){return this.view.settled+this.sum.gained}get current(){return this.#e.get(this.cursor)}get canUndo(){return this.state.undone<this.state.steps.length}get canRedo(){return this.state.undone>0}get isBusy(){return this.#t||this.isReplacing}get#o(){return this.isReplacing||this.store.sending}row=e=>this.#e.get(e);draftOf=e=>this.state.basis===this.view.basis&&this.sum.rows[e.position]||e.start;need(e,i){let{page_size:n,basis:a}=this.view,{listing:r,state:s,sum:c}=this;if(s.basis!==a&&s.steps.length)return void this.#m("carry");(this.#n.listing!==r||this.#n.bulk!==c.bulk)&&(this.#t=!0,this.#r(),this.#n={listing:r,bulk:c.bulk},this.#i.clear());let l=Math.min(i+n/2,Math.max(this.count-1,0));for(let o=Math.floor(e/n);o*n<=l;o++)this.#w(o);this.#w(Math.floor(this.cursor/n))}list(e){this.listing={...this.listing,...e,id:`${Math.random()}`},this.message="",this.moveTo(0)}moveTo(e,i=this.column){this.close(),e!==this.cursor&&(this.message=""),this.cursor=X(e,this.count),this.column=i,this.moves++,this.#r()}decide(e){return e!==null&&this.isTaken(e)?(this.say(`${this.view.labels[e]} can be used once. Clear it from its row first.`),!1):this.#c({verdict:e})}isTaken(e){if(!this.view.unique)return!1;let[{rows:i},n]=[this.sum,this.current?.position],a=this.view.taken[e];return a!==void 0&&a!==n&&!i[a]?!0:Object.entries(i).some(([r,s])=>s.verdict===e&&+r>=0&&+r!==n)}lacking(e){let{note:i,edits:n}=this.draftOf(e);return{edits:Object.entries(e.offer?.edits??{}).filter(([a])=>!Object.hasOwn(n,a)),note:i?"":e.offer?.note??""}}takeBadge(){let e=this.current,i=e?.offer?.verdict??e?.suggestion??null;if(!e||i===null||this.isTaken(i))return i!==null&&this.decide(i);let{note:n,edits:a}=this.draftOf(e),r={note:n||(e.offer?.note??""),edits:{...e.offer?.edits,...a}};return this.#c({verdict:i,...r})}async open(e=""){let i=this.current;if(!(!i||this.#t||this.#o)){if(this.column===k)[this.opened,this.pickerText]=["picker",e];else if(this.column===T||this.view.columns[this.column]?.is_editable)[this.opened,this.#d]=["box",this.draftOf(i)];else{let{moves:n}=this;[this.opened,this.wholeText]=["text",i.cells[this.column]??""],this.#r();let{text:a}=await this.#u("cell",{start:i.position,target:this.column});n===this.moves&&(this.wholeText=a)}this.#r()}}type(e){this.isJustClicked=!1;let[i,n]=[this.current,this.view.columns[this.column]?.name];if(n===void 0)this.#c({note:e});else{let{[n]:a,...r}=this.draftOf(i).edits;this.#c({edits:e===i.originals[n]?r:{...r,[n]:e}})}this.#s=!0}turnIntoNote(e){if(this.#t||this.#o)return;let i=e.gained-this.sum.gained,n=Object.entries(e.rows).some(([r,s])=>(this.sum.rows[r]??s)!==s);if(n&&this.#f(e.rows,i),this.moveTo(e.cursor,T),this.open(),!this.current)return;this.keyRun=void 0,this.type(`${this.draftOf(this.current).note} ${e.text}`.trimStart());let a=n?" Its first keys gave verdicts, which are taken back.":"";this.say(`That is text, so it is this row's note.${a}`)}cancel(){let e=this.#s;this.#s=!1,e&&this.#d&&this.#c(this.#d),this.close()}close(){this.opened==="box"&&this.column!==T&&this.#g(),this.#s=this.isJustClicked=!1,this.opened=void 0,this.#r()}bulk(e,i=0){this.#o||this.#m(e,i)}undo=()=>this.canUndo&&this.#h(this.state.undone+1);redo=()=>this.canRedo&&this.#h(this.state.undone-1);say(e){this.message=e,this.#r()}#r(){for(let e of this.watchers)e()}#h(e){if(this.#o)return;let{steps:i}=this.state,n=i[i.length-Math.max(e,this.state.undone)],a=Object.keys(n.rows).map(Number);this.close(),this.message="",n.bulk||a.length>1?this.#p():this.#v(a[0]),this.#i.clear(),this.#l({steps:i,undone:e})}#v(e){let{search:i,sort:n,only_undecided:a}=this.listing,r=!i&&n===null&&!a&&e>=0,s=[...this.#e].find(([,c])=>c.position===e);s||r?this.moveTo(s?.[0]??e):this.message="Changed a row that is not in view."}#p(){this.listing.only_undecided&&(this.listing={...this.listing,id:`${Math.random()}`})}#c(e){let i=this.current;if(!i||this.#t||this.#o)return!1;this.#s||(this.message="");let n=this.draftOf(i),a={...n,...e},r=+(a.verdict!==null)-+(n.verdict!==null);return!this.opened&&a.edits!==n.edits&&this.#g(),this.#f({[i.position]:a},r),!0}#f(e,i){let n=z(this.state);this.#s&&n.pop(),this.#l({steps:[...n,{rows:e,gained:i,bulk:"",bulk_hashes:""}],undone:0})}#l({steps:e,undone:i}){this.store.edit(this.at,{steps:e,undone:i,basis:this.view.basis}),this.#r()}async#m(e,i=0){if(this.isReplacing)return;this.isReplacing=!0,this.close();let{state:n,text:a}=await this.#u(e,{target:i});this.isReplacing=e==="carry"&&!n,n&&e==="carry"?this.#l(n):n?.steps.at(-1)?.gained&&(this.#p(),this.#l(n)),this.say(a)}#g(){this.#i.delete(Math.floor(this.cursor/this.view.page_size))}async#w(e){if(this.#i.has(e))return;this.#i.add(e);let i=this.#n,n=await this.#u("page",{start:e*this.view.page_size});i===this.#n&&(this.#t&&this.#e.clear(),this.#t=!1,this.count=n.count,this.cursor=X(this.cursor,this.count),this.#b(e,n),this.#r())}#b(e,{rows:i,text:n}){this.#e.size>_e&&this.#x(e),this.#i.add(e),this.message=n||this.message;for(let[a,r]of i.entries())this.#e.set(e*this.view.page_size+a,r)}#x(e){let i=n=>Math.floor(n/this.view.page_size);for(let n of this.#e.keys())Math.abs(i(n)-e)<=2||i(n)===i(this.cursor)||(this.#e.delete(n),this.#i.delete(i(n)))}#u(e,i){let n={want:e,state:this.state,listing:this.listing,...i};return this.store.exchange(this.at,n)}},F=new WeakMap;function ue(t,e,i){return F.has(t)||F.set(t,new q(t,e,i)),F.get(t)}var Ie=1e3;function Ve({view:t,showsPairs:e}){let i=e?t.fields.flatMap(({columns:n})=>n):t.columns.keys();return e?[...i,k,T]:[...i,T,k]}function pe({key:t,code:e}){return(/^(?!\p{sc=Latin})\p{L}$/u.test(t)?e.replace("Key",""):t).toUpperCase()}function J(t,e){t.decide(e)&&t.moveTo(t.cursor+1)}function Q(t,e){let i=he(t)&&pe(t);if(i==="Z"&&!t.shiftKey)e.undo();else if(i==="Z"||i==="Y")e.redo();else return!1;return!0}function Ae(t,e){let i=le(t,e.count),n={ArrowLeft:-1,ArrowRight:1}[t.key];if(i)e.moveTo(e.cursor+i);else if(n){let a=Ve(e);e.moveTo(e.cursor,a[a.indexOf(e.column)+n])}else return!1;return!0}function W(t,e){if(!e)return!1;let[{verdict:i},{edits:n,note:a}]=[t.draftOf(e),t.lacking(e)];return i===null?(e.offer?.verdict??e.suggestion)!==null:i===e.offer?.verdict&&(n.length>0||a!=="")}function G(t,e){if(!e.offer||!W(t,e))return"";let{edits:i,note:n}=t.lacking(e);return[`Last time: ${t.view.labels[e.offer.verdict]}`,...i.map(([r,s])=>`${r} = ${s||"null"}`),n&&`“${n}”`].filter(Boolean).join("; ")}function Ke(t,e){let{key:i,timeStamp:n}=t,{cursor:a,current:r,sum:s,view:c}=e,l=c.keys.indexOf(pe(t));(!e.keyRun||n-e.keyRun.lastAt>Ie)&&(e.keyRun={text:"",isText:!1,lastAt:0,cursor:a,gained:s.gained,rows:{}});let o=e.keyRun;if(o.text+=i,o.lastAt=n,o.isText||=l<0&&i!==" ",o.isText)return e.turnIntoNote(o);r&&(o.rows[r.position]??=e.draftOf(r)),l>=0?J(e,l):W(e,r)&&e.takeBadge()&&e.moveTo(a+1)}function fe(t,e){let{key:i}=t,{keys:n}=e.view;if(De(t)||Le(t)||(e.keyRun=void 0),Q(t,e))return!0;if(t.altKey||t.isComposing||he(t)&&!/^(Home|End)$/.test(i))return!1;if(Ae(t,e))return!0;if(i==="Escape"&&e.opened)e.close();else if(i==="Backspace"||i==="Delete")e.decide(null);else if(i==="Enter"||i==="F2"){if(t.repeat)return!0;e.column===k&&n.length&&(e.column=T),e.opened?e.close():e.open()}else{if(i.length>1)return!1;if(t.repeat)return!0;n.length||i===" "?Ke(t,e):(e.column=k,e.open(i))}return!0}import{jsx as R,jsxs as H}from"askcard:shell";var Y=(t,e,i)=>`${t}-${e}-${i}`;function I(t){t.closest(".ac-sheet")?.querySelector("[role=grid]")?.focus({preventScroll:!0})}function Z({sheet:t,index:e,home:i},n){let a=t.cursor===e&&t.column===n;return{id:Y(i,e,n),role:n===0?"rowheader":"gridcell","data-active":a,onClick({target:r,currentTarget:s}){if(r.closest("textarea,label,button"))return;let l=[...s.children].some(u=>u.scrollWidth>u.clientWidth),o=n===T||t.view.columns[n]?.is_editable;t.moveTo(e,n),(o||l&&n!==k)&&t.open(),t.isJustClicked=!!o}}}function ge({sheet:t,text:e,name:i}){let n=ze(null);Ne(()=>{n.current?.focus({preventScroll:!0}),t.column===T?n.current?.setSelectionRange(e.length,e.length):n.current?.select()},[]);function a(r){let s=r.key==="Enter"&&!r.shiftKey,c=s&&t.isJustClicked&&!me(r);if(t.isJustClicked=!1,c)return r.preventDefault();r.isComposing||!(s||r.key==="Escape"||r.key==="Tab")||(r.key==="Escape"&&t.cancel(),me(r)||r.preventDefault(),I(r.target))}return R("textarea",{class:"ac-cell-box",ref:n,rows:1,dir:"auto","aria-label":i,value:e,onInput:({currentTarget:r})=>t.type(r.value),onKeyDown:a,onBlur:()=>document.hasFocus()&&t.opened==="box"&&t.close()})}var Be=/(^ +| +$| {2,}|(?:[^\S ]|\u200b)+)/,We=t=>t.split(Be).map((e,i)=>i%2?R("span",{class:"ac-space",children:e}):e);function ee(t){let{sheet:e,row:i,column:n,span:a}=t,{name:r,is_number:s,is_editable:c}=e.view.columns[n],l=Z(t,n),{edits:o}=e.draftOf(i),u=c&&Object.hasOwn(o,r)?o[r]:void 0,[m,p]=[i.cells[n]??null,u!==void 0&&i.problems[r]],g=u===void 0?m:u.trim()?i.readings[r]??u:null,x=e.showsPairs&&u===void 0&&g!==null&&i.pieces[r];return H("div",{...l,class:"ac-value","aria-colspan":a,"aria-readonly":!c,"aria-invalid":!!p||void 0,"data-number":s,"data-edited":u!==void 0,title:p||(u===void 0?void 0:`Edited. It was ${m??"null"}`),children:[R("bdi",{class:g===null?"ac-null":void 0,children:x?x.map((y,E)=>E%2?y&&R("mark",{children:y}):y):We(g??"null")}),l["data-active"]&&e.opened==="box"&&R(ge,{sheet:e,text:u??i.originals[r]??"",name:`${r} of row ${i.name}`})]})}function te(t){let{sheet:e,row:i}=t,[n,{note:a}]=[Z(t,T),e.draftOf(i)];return H("div",{...n,class:"ac-value ac-row-note","data-empty":!a,title:a||void 0,children:[R("bdi",{children:a}),n["data-active"]&&e.opened==="box"&&R(ge,{sheet:e,text:a,name:`Note on row ${i.name}`})]})}function ie(t){let{sheet:e,row:i,index:n,home:a}=t,{labels:r,keys:s,descriptions:c}=e.view,{verdict:l}=e.draftOf(i),o=i.offer?.verdict??null,u=W(e,i)?o??i.suggestion:null,m=o===null?"Suggested":"Last time",{edits:p,note:g}=e.lacking(i),x=p.length?" + edits":g&&" + note";function y(v,b){I(v.target),e.moveTo(n,k),b()}let E=(v,b)=>y(v,()=>b!==l?e.decide(b):v.detail<2&&e.decide(null));return H("div",{...Z(t,k),class:"ac-verdicts",children:[s.map((v,b)=>H("label",{class:"ac-verdict",title:c[b]??r[b],"data-badged":u===b,children:[R("input",{type:"radio",name:`${a}-${n}`,tabIndex:-1,checked:l===b,"aria-label":r[b],onClick:S=>E(S,b)}),R("kbd",{"aria-hidden":!0,children:v}),R("bdi",{"aria-hidden":!0,children:r[b]})]})),!s.length&&R("button",{type:"button",class:"ac-picked",tabIndex:-1,"aria-haspopup":"dialog","data-empty":l===null,onClick:v=>y(v,()=>e.open()),children:R("bdi",{children:l===null?"Pick":r[l]})}),u!==null&&R("button",{type:"button",class:"ac-badge",tabIndex:-1,"data-offered":o!==null,title:G(e,i)||`${m}: ${r[u]}`,onClick:v=>y(v,()=>e.takeBadge()),children:`${m}: ${r[u]}${x}`})]})}import{Button as we,useLayoutEffect as V,useMemo as Ge,useRef as He,useState as ne}from"askcard:shell";var j=class{constructor(e,i){this.view=e;this.#n.font=`600 ${i}`,this.#e=e.columns.map(({name:o,is_editable:u})=>this.#a(o)+(u?22:8)),this.#n.font=i;let n=e.labels.slice(0,200).map(o=>Math.min(this.#a(o),170)),a=Math.max(...n),r=e.has_suggestions||e.offered>0,s=e.offered?"Last time:  + edits":"Suggested: ",c=r?.85*(this.#a(s)+Math.min(a,130))+24:0,l=n.reduce((o,u)=>o+u+39,14);this.#t=Math.ceil(a+36),this.full=Math.ceil((e.keys.length?l:this.#t+20)+c),this.bare=e.keys.length?Math.max(72,30*n.length+12):140}view;full;bare;#t;#e;#i=new WeakSet;#n=document.createElement("canvas").getContext("2d");add(e){this.#i.has(e)||(this.#i.add(e),e.cells.forEach((i,n)=>{let a=this.#a((i??"null").slice(0,60).replace(/\d/g,"0")),r=this.view.columns[n]?.is_editable?a*1.15:a;this.#e[n]=Math.max(this.#e[n]??0,r)}))}style(e){let i=e?this.bare:this.full,n=this.#e.map(s=>Math.min(Math.ceil(s)+22,300)),a=n.map((s,c)=>s>1.4*140&&!this.view.columns[c]?.is_number?140:s);return{"--ac-tracks":`${n.map((s,c)=>`minmax(${a[c]}px, ${s}fr)`).join(" ")} minmax(64px, 160fr) ${i}px`,"--ac-picker":`${this.#t}px`,"--ac-least":`${a.reduce((s,c)=>s+c,64+i)}px`,scrollPaddingInline:`${e?0:a[0]}px ${i}px`}}#a(e){return this.#n.measureText(e).width}};import{jsx as f,jsxs as M}from"askcard:shell";var C=32,ae=12,be=4,je=50,Ue=8e6;function ve({sheet:t,home:e,labelledBy:i},n){return{id:e,role:"grid",tabIndex:0,"aria-labelledby":i,"aria-describedby":`${e}-keys`,"aria-busy":t.isBusy,"aria-activedescendant":n?Y(e,t.cursor,t.column):void 0,onKeyDown(a){!a.target.matches("textarea,[role=columnheader] *")&&fe(a,t)&&a.preventDefault()}}}function Xe(t){let{sheet:e,row:i,index:n}=t,[a,r]=[e.cursor===n,e.draftOf(i)];return Ge(()=>M("div",{role:"row","aria-rowindex":n+2,"aria-selected":a,"data-decided":r.verdict!==null,children:[e.view.columns.map((s,c)=>f(ee,{...t,column:c})),f(te,{...t}),f(ie,{...t})]}),[i,r,a&&{}])}function Fe({sheet:t,column:e}){let{name:i,is_number:n,is_editable:a}=t.view.columns[e]??{},{sort:r,descending:s}=t.listing,c=r===e?s?"descending":"ascending":void 0,l={sort:c==="descending"?null:e,descending:c==="ascending"};return f("div",{role:"columnheader","aria-sort":c,"data-number":n,"data-editable":a,children:f("button",{type:"button",tabIndex:t.column===e?0:-1,title:`Sort by ${i}`,onClick:()=>t.list(l),children:f("bdi",{children:i})})})}function xe(t){let{sheet:e,home:i}=t,{count:n,cursor:a,view:r}=e,s=He(null),[c,l]=ne(0),[o,u]=ne(!1),m=de(s),p=Math.min(r.count,ae)*C,g=Math.min(n*C,Ue),x=g>p?(n*C-p)/(g-p):1,y=Math.min(c,Math.max(0,g-p)),E=n<=je,v=E?0:Math.max(0,Math.floor(y*x/C)-be),b=E?n:Math.min(n,v+ae+2*be),[S,_]=ne(),$=!!S&&S.full>m*.48;V(()=>{e.need(v,b)}),V(()=>{if(S||m===1/0)return;let{fontSize:d,fontFamily:w}=getComputedStyle(s.current);d&&_(new j(r,`${d} ${w}`))},[m]),V(()=>{if(!e.moves)return;let d=s.current,w=Math.min(Math.max(y*x,(a+1)*C-p),a*C);w!==y*x&&(d.scrollTop=w/x,l(w/x))},[e.moves]),V(()=>{e.column!==k&&s.current?.querySelector("[data-active=true]")?.scrollIntoView({block:"nearest",inline:"nearest"})},[e.column]);let L=[];for(let d=v;d<b;d++){let w=e.row(d);w&&S?.add(w),L.push(w?f(Xe,{sheet:e,row:w,index:d,home:i},d):f("div",{class:"ac-unloaded"},d))}let N=S?.style($);function D(){let{scrollWidth:d,scrollLeft:w,clientWidth:Me}=s.current;u(d-w-Me>8)}return V(D,[m,N?.["--ac-least"]]),M("div",{...ve(t,a>=v&&a<b&&!!e.current),class:"ac-frame ac-grid",ref:s,style:N,"data-more":o,"aria-rowcount":n+1,"data-compact":$,"data-scrolls":n>ae,onScroll:({currentTarget:{scrollTop:d}})=>{Math.abs(d-y)>=1&&l(d),D()},children:[M("div",{role:"row",class:"ac-headings","aria-rowindex":1,children:[r.columns.map((d,w)=>f(Fe,{sheet:e,column:w})),f("div",{role:"columnheader",children:"Note"}),f("div",{role:"columnheader",children:"Verdict"})]}),f("div",{role:"rowgroup",style:{height:`${p}px`},children:f("div",{class:"ac-lines",style:{height:`${g}px`},children:f("div",{style:{translate:`0 ${y-y*x+v*C}px`},children:L})})})]})}function ye(t){let{sheet:e,home:i}=t,{cursor:n,current:a,count:r,view:s}=e;V(()=>{e.need(n,n)});let c=a&&{sheet:e,row:a,index:n,home:i},l=o=>!!a?.pieces[s.columns[o[0]??0]?.name??""];return M("div",{class:"ac-pair",children:[M("div",{class:"ac-pair-bar",children:[f("b",{children:a?`Pair ${(n+1).toLocaleString("en")} of ${r.toLocaleString("en")}`:"No pair"}),a&&s.columns[0]?.name!=="#"&&f("bdi",{class:"ac-caption",children:a.name}),f(we,{text:"Previous",held:n===0,onClick:()=>e.moveTo(n-1)}),f(we,{text:"Next",held:n>=r-1,onClick:()=>e.moveTo(n+1)})]}),M("div",{...ve(t,!!a&&e.column!==0),class:"ac-frame ac-pair-grid",children:[f("div",{role:"row",class:"ac-headings",children:["Field",...s.sides].map(o=>f("div",{role:"columnheader",children:o}))}),c&&s.fields.map(({name:o,columns:u})=>M("div",{role:"row","data-differs":l(u),children:[M("div",{role:"rowheader",children:[f("bdi",{children:o}),l(u)&&f("span",{role:"img","aria-label":"differs",children:"≠"})]}),u.map(m=>f(ee,{...c,column:m,span:u.length===1?2:void 0}))]})),c&&M("div",{role:"row",class:"ac-pair-end","aria-selected":!0,children:[f(ie,{...c}),f(te,{...c})]})]})]})}import{uniqueId as qe,useLayoutEffect as ke,useMemo as Se,useRef as Je,useState as Re}from"askcard:shell";import{jsx as P,jsxs as Ee}from"askcard:shell";var Qe=100;function re({sheet:t,title:e,text:i,picked:n,pick:a,close:r}){let{labels:s,descriptions:c}=t.view,[l,o]=Re(i),[u,m]=Re(),[p,g]=[Je(null),Se(qe,[])],x=Se(()=>s.map(d=>d.toLowerCase()),[]),y=l.trim().toLowerCase(),E=s.includes(l.trim())?s.indexOf(l.trim()):x.indexOf(y),v=y.split(/\s+/),b=[...x.keys()].filter(d=>d!==E&&v.every(w=>x[d]?.includes(w))),S=E<0?b:[E,...b],_=S.slice(0,Qe),$=u===void 0?E:_[u]??-1;ke(()=>p.current?.focus(),[]),ke(()=>{p.current?.parentElement?.querySelector("[data-active=true]")?.scrollIntoView({block:"nearest"})},[$]);function L(d){if(d!==void 0&&t.isTaken(d))return t.decide(d);I(p.current),r(),d!==void 0&&a(d)}function N(d){let w={ArrowDown:1,ArrowUp:-1}[d.key];if(!d.isComposing){if(w)m(Math.max(0,Math.min(_.indexOf($)+w,_.length-1)));else if(d.key==="Escape")L();else{if(d.key!=="Enter")return;$>=0?L($):S.length===1&&o(s[S[0]])}d.preventDefault()}}let D=`${S.length.toLocaleString("en")} of ${s.length.toLocaleString("en")} · ↓ chooses`;return $>=0?D=`Enter takes ${s[$]}`:S.length===1&&(D="Enter completes the name"),Ee("div",{class:"ac-picker",role:"dialog","aria-label":e,tabIndex:-1,onKeyDown:N,onFocusOut:({currentTarget:d,relatedTarget:w})=>document.hasFocus()&&!d.contains(w)&&r(),children:[P("bdi",{class:"ac-caption",children:e}),P("input",{class:"ac-input",type:"search",ref:p,"aria-label":"Filter verdicts",value:l,onInput:({currentTarget:d})=>{o(d.value),m(void 0)}}),P("div",{class:"ac-choices",role:"radiogroup","aria-label":"Verdicts",tabIndex:0,children:_.map(d=>Ee("label",{"data-active":d===$,title:c[d],children:[P("input",{class:"ac-mark",type:"radio",name:g,tabIndex:-1,checked:d===n,disabled:t.isTaken(d),"aria-label":s[d],onClick:()=>L(d)}),P("bdi",{children:s[d]}),t.isTaken(d)&&P("span",{class:"ac-caption",children:"used"})]},d))}),P("div",{class:"ac-caption","aria-live":"polite",children:D})]})}var Te=`/* A review. Its card is as wide as the cell. */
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
.ac-card .ac-grid:not([data-compact="true"]) .ac-picked:has(+ .ac-badge) {
  flex: 0 0 var(--ac-picker);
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
`;import{jsx as h,jsxs as O}from"askcard:shell";var st=150,U=t=>t.toLocaleString("en");function ot({sheet:t}){let{view:e,listing:i,decided:n}=t,[a,r]=se(i.search),s=()=>a!==t.listing.search&&t.list({search:a});et(()=>{let o=setTimeout(s,st);return()=>clearTimeout(o)},[a]);function c(o){if(!(o.isComposing||o.ctrlKey||o.metaKey)){if(o.key==="Escape"&&a)r("");else if(o.key==="Enter"||o.key==="ArrowDown")s(),I(o.target);else return;o.preventDefault()}}function l(){t.showsPairs=!t.showsPairs,t.moveTo(t.cursor,k)}return O("div",{class:"ac-rows-bar",children:[h("input",{class:"ac-input",type:"search",placeholder:"Search rows","aria-label":"Search rows",value:a,onInput:({currentTarget:o})=>r(o.value),onKeyDown:c,onBlur:s}),O("label",{class:"ac-only",children:[h("input",{class:"ac-switch",type:"checkbox",checked:i.only_undecided,onChange:({currentTarget:o})=>t.list({only_undecided:o.checked})}),"Only undecided"]}),e.fields.length>0&&h(K,{text:t.showsPairs?"Show as table":"Show as pairs",onClick:l}),O("div",{class:"ac-tally",role:"status",children:[t.count<e.count&&h("span",{children:`${U(t.count)} shown ·`}),O("span",{children:[h("b",{children:U(n)}),` of ${U(e.count)} decided`]}),h("i",{"aria-hidden":!0,style:{"--ac-share":`${100*n/e.count}%`}})]})]})}function ct({sheet:t}){let{labels:e,keys:i,unique:n,has_suggestions:a,offered:r}=t.view,[s,c]=se(!1),l="Set the undecided rows shown to",o=t.isReplacing||t.decided===t.view.count,u=(m,p,g)=>h(K,{text:m,"aria-label":g,held:o,onClick:p});return O("div",{class:"ac-rows-bar ac-bulk",children:[!n&&i.length>0&&h("span",{"aria-hidden":!0,children:l}),!n&&i.map((m,p)=>u(`${e[p]}`,()=>t.bulk("set",p),`${l} ${e[p]}`)),!n&&!i.length&&u(`${l}…`,()=>c(!0)),a&&u("Take the suggestions",()=>t.bulk("suggested")),r>0&&u("Use last time's verdicts",()=>t.bulk("offered")),O("span",{class:"ac-history",children:[h(K,{text:"Undo",held:!t.canUndo,onClick:t.undo}),h(K,{text:"Redo",held:!t.canRedo,onClick:t.redo})]}),s&&h(re,{sheet:t,title:l,text:"",picked:null,pick:m=>t.bulk("set",m),close:()=>c(!1)})]})}function lt({sheet:t,id:e}){let{keys:i,labels:n,descriptions:a,has_suggestions:r,offered:s}=t.view,c=t.column===k?i.length?"Note":"Pick":"Open",l=[...i.map((o,u)=>[o,[n[u],a[u]].filter(Boolean).join(": ")]),!i.length&&["A–Z","Find a verdict"],(r||s>0)&&["Space","Take the badge"],["Enter",c],["⌫","Clear"],["↑↓","Move"]];return h("div",{class:"ac-keys",id:e,children:l.map((o,u)=>o&&O("span",{"data-verdict":u<i.length,children:[h("kbd",{children:o[0]})," ",h("bdi",{children:o[1]})]}))})}function dt({sheet:t}){let e=t.current,n=(e&&t.opened!=="box"?Object.keys(t.draftOf(e).edits):[]).find(l=>e?.problems[l]),a=n!==void 0&&`${n}: ${e?.problems[n]}`,r=e&&!t.showsPairs&&t.opened!=="box"&&t.draftOf(e).note,s=e&&G(t,e)||r&&`Note: ${r}`,c=!t.count&&!t.isBusy;return h("div",{class:"ac-rows-message",role:"status","data-error":!!a,children:a||t.message||(c?"No rows to show.":s)})}function ut({view:t,store:e,at:i,ids:n,handle:a}){let r=ue(e,i,t),[s,c]=[at(null),nt(Ze,[])],l=r.current,[,o]=se({});it(()=>{let g=()=>o({});return r.watchers.add(g),()=>{r.watchers.delete(g)}},[]),tt(a,()=>({focusTarget:()=>s.current?.querySelector("[role=grid]"),typingTarget:()=>s.current?.querySelector("[type=search]"),onKey:(g,x)=>!x.matches("textarea,[type=search]")&&Q(g,r)}));function u(){r.keyRun=void 0}let m=r.showsPairs?ye:xe,p=h(m,{sheet:r,home:c,labelledBy:n.text});return O("div",{class:"ac-sheet",ref:s,dir:"ltr",onPointerDown:u,children:[t.remark&&h("bdi",{class:"ac-rows-remark",children:t.remark}),h(ot,{sheet:r}),O("div",{class:"ac-stage",children:[t.has_preview?h(rt,{store:e,at:i,position:l?.position,name:`row ${l?.name}`,children:p}):p,l&&r.opened==="picker"&&h(re,{sheet:r,title:`Verdict for row ${l.name}`,text:r.pickerText,picked:r.draftOf(l).verdict,pick:g=>J(r,g),close:()=>r.close()})]}),l&&r.opened==="text"&&O("div",{class:"ac-whole",role:"group","aria-label":"Whole text",tabIndex:0,children:[h("bdi",{class:"ac-caption",children:`${t.columns[r.column]?.name}, row ${l.name}`}),h("div",{dir:"auto",children:r.wholeText})]}),O("div",{class:"ac-under",children:[h(lt,{sheet:r,id:`${c}-keys`}),h(dt,{sheet:r})]}),h(ct,{sheet:r})]})}function ht(t,{labels:e}){let i=Object.entries(t?.edits??{}).map(([n,a])=>[n,A(a)]);return{hash:A(t?.hash),verdict:$e(t?.verdict,e.length)?t.verdict:null,note:A(t?.note),edits:Object.fromEntries(i)}}function pt(t,e){let i=Object.entries(t?.rows??{}).filter(([n])=>/^-?\d+$/.test(n));return{rows:Object.fromEntries(i.map(([n,a])=>[n,ht(a,e)])),bulk:A(t?.bulk),bulk_hashes:A(t?.bulk_hashes),gained:Number.isInteger(t?.gained)?t?.gained:0}}var Oe=({steps:t,undone:e})=>t.length>e,ft={styles:ce+Te,Field:ut,mend(t,e){let i=(Array.isArray(t.steps)?t.steps:[t]).map(a=>pt(a,e)).filter(({rows:a,bulk:r})=>r||Object.keys(a).length),n=$e(t.undone,i.length+1)?t.undone:0;return{basis:A(t.basis),steps:i,undone:n??0}},isFilled:Oe,hasText:Oe,warning(t,e){let i=e.count-e.settled-B(t);return i<=0?"":`${i===1?"1 row is":`${U(i)} rows are`} undecided. Submit again to go on without a verdict for ${i===1?"it":"them"}.`},Actions({view:t,state:e,store:i}){return h(K,{look:"button ac-primary",text:"Submit",held:i.isHeld(),"data-ready":t.settled+B(e)===t.count,onClick:({detail:n})=>n<2&&i.send("submit")})}},Jt=ft;export{Jt as default};
