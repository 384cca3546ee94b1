/* Made by `make js`. Do not edit. */
import{asText as K,Button as N,isBelow as Te,uniqueId as qe,useEffect as Je,useImperativeHandle as Qe,useLayoutEffect as Ye,useMemo as Ze,useRef as et,useState as oe,WithPreview as tt}from"askcard:shell";import{isCommand as pe,useLayoutEffect as Le,useRef as Ve}from"askcard:shell";import{isCommand as de,isModifier as $e,makesCharacter as Me}from"askcard:shell";var W=({steps:t,undone:e})=>t.slice(0,t.length-e),G=t=>W(t).reduce((e,i)=>e+i.gained,0),Q=class{constructor(e,i,n){this.store=e;this.at=i;this.view=n;this.listing=n.listing,this.count=n.first_page.count,this.showsPairs=n.fields.length>0,this.#n={listing:n.listing,bulk:""},this.#w(0,n.first_page),this.state.steps.length&&(this.listing={...n.listing,id:`${Math.random()}`})}store;at;view;listing;count;cursor=0;column=-2;moves=0;opened;isJustClicked=!1;keyRun;wholeText="";pickerText="";message="";showsPairs;watchers=new Set;isReplacing=!1;#e=!1;#t=new Map;#i=new Set;#n;#c;#s=!1;#d;get state(){return this.store.answer(this.at)}get sum(){let{state:e}=this;if(this.#c?.state===e)return this.#c;let i={};for(let s of W(e))Object.assign(i,s.rows);let n=W(e).findLast(s=>s.bulk)?.bulk??"";return this.#c={state:e,rows:i,bulk:n,gained:G(e)},this.#c}get decided(){return this.view.settled+this.sum.gained}get current(){return this.#t.get(this.cursor)}get canUndo(){return this.state.undone<this.state.steps.length}get canRedo(){return this.state.undone>0}get isBusy(){return this.#e||this.isReplacing}get#r(){return this.isReplacing||this.store.sending}row=e=>this.#t.get(e);draftOf=e=>this.state.basis===this.view.basis&&this.sum.rows[e.position]||e.start;need(e,i){let{page_size:n,basis:s}=this.view,{listing:a,state:r,sum:c}=this;if(r.basis!==s&&r.steps.length)return void this.#m("carry");(this.#n.listing!==a||this.#n.bulk!==c.bulk)&&(this.#e=!0,this.#a(),this.#n={listing:a,bulk:c.bulk},this.#i.clear());let l=Math.min(i+n/2,Math.max(this.count-1,0));for(let o=Math.floor(e/n);o*n<=l;o++)this.#b(o);this.#b(Math.floor(this.cursor/n))}list(e){this.listing={...this.listing,...e,id:`${Math.random()}`},this.message="",this.moveTo(0)}moveTo(e,i=this.column){this.close(),e!==this.cursor&&(this.message=""),this.cursor=Math.max(0,Math.min(e,this.count-1)),this.column=i,this.moves++,this.#a()}decide(e){return e!==null&&this.isTaken(e)?(this.say(`${this.view.labels[e]} can be used once. Clear it from its row first.`),!1):this.#o({verdict:e})}isTaken(e){if(!this.view.unique)return!1;let[{rows:i},n]=[this.sum,this.current?.position],s=this.view.taken[e];return s!==void 0&&s!==n&&!i[s]?!0:Object.entries(i).some(([a,r])=>r.verdict===e&&+a>=0&&+a!==n)}lacking(e){let{note:i,edits:n}=this.draftOf(e);return{edits:Object.entries(e.offer?.edits??{}).filter(([s])=>!Object.hasOwn(n,s)),note:i?"":e.offer?.note??""}}takeBadge(){let e=this.current,i=e?.offer?.verdict??e?.suggestion??null;if(!e||i===null||this.isTaken(i))return i!==null&&this.decide(i);let{note:n,edits:s}=this.draftOf(e),a={note:n||(e.offer?.note??""),edits:{...e.offer?.edits,...s}};return this.#o({verdict:i,...a})}async open(e=""){let i=this.current;if(!(!i||this.#e||this.#r)){if(this.column===-2)[this.opened,this.pickerText]=["picker",e];else if(this.column===-1||this.view.columns[this.column]?.is_editable)[this.opened,this.#d]=["box",this.draftOf(i)];else{let{moves:n}=this;[this.opened,this.wholeText]=["text",i.cells[this.column]??""],this.#a();let{text:s}=await this.#u("cell",{start:i.position,target:this.column});n===this.moves&&(this.wholeText=s)}this.#a()}}type(e){this.isJustClicked=!1;let[i,n]=[this.current,this.view.columns[this.column]?.name];if(n===void 0)this.#o({note:e});else{let{[n]:s,...a}=this.draftOf(i).edits;this.#o({edits:e===i.originals[n]?a:{...a,[n]:e}})}this.#s=!0}turnIntoNote(e){if(this.#e||this.#r)return;let i=e.gained-this.sum.gained,n=Object.entries(e.rows).some(([a,r])=>(this.sum.rows[a]??r)!==r);if(n&&this.#f(e.rows,i),this.moveTo(e.cursor,-1),this.open(),!this.current)return;this.keyRun=void 0,this.type(`${this.draftOf(this.current).note} ${e.text}`.trimStart());let s=n?" Its first keys gave verdicts, which are taken back.":"";this.say(`That is text, so it is this row's note.${s}`)}cancel(){let e=this.#s;this.#s=!1,e&&this.#d&&this.#o(this.#d),this.close()}close(){this.opened==="box"&&this.column!==-1&&this.#g(),this.#s=this.isJustClicked=!1,this.opened=void 0,this.#a()}bulk(e,i=0){this.#r||this.#m(e,i)}undo=()=>this.canUndo&&this.#h(this.state.undone+1);redo=()=>this.canRedo&&this.#h(this.state.undone-1);say(e){this.message=e,this.#a()}#a(){for(let e of this.watchers)e()}#h(e){if(this.#r)return;let{steps:i}=this.state,n=i[i.length-Math.max(e,this.state.undone)],s=Object.keys(n.rows).map(Number);this.close(),this.message="",n.bulk||s.length>1?this.#p():this.#v(s[0]),this.#i.clear(),this.#l({steps:i,undone:e})}#v(e){let{search:i,sort:n,only_undecided:s}=this.listing,a=!i&&n===null&&!s&&e>=0,r=[...this.#t].find(([,c])=>c.position===e);r||a?this.moveTo(r?.[0]??e):this.message="Changed a row that is not in view."}#p(){this.listing.only_undecided&&(this.listing={...this.listing,id:`${Math.random()}`})}#o(e){let i=this.current;if(!i||this.#e||this.#r)return!1;this.message="";let n=this.draftOf(i),s={...n,...e},a=+(s.verdict!==null)-+(n.verdict!==null);return!this.opened&&s.edits!==n.edits&&this.#g(),this.#f({[i.position]:s},a),!0}#f(e,i){let n=W(this.state);this.#s&&n.pop(),this.#l({steps:[...n,{rows:e,gained:i,bulk:"",bulk_hashes:""}],undone:0})}#l({steps:e,undone:i}){this.store.edit(this.at,{steps:e,undone:i,basis:this.view.basis}),this.#a()}async#m(e,i=0){if(this.isReplacing)return;this.isReplacing=!0,this.close();let{state:n,text:s}=await this.#u(e,{target:i});this.isReplacing=e==="carry"&&!n,n&&e==="carry"?this.#l(n):n?.steps.at(-1)?.gained&&(this.#p(),this.#l(n)),this.say(s)}#g(){this.#i.delete(Math.floor(this.cursor/this.view.page_size))}async#b(e){if(this.#i.has(e))return;this.#i.add(e);let i=this.#n,n=await this.#u("page",{start:e*this.view.page_size});i===this.#n&&(this.#e&&this.#t.clear(),this.#e=!1,this.count=n.count,this.cursor=Math.max(0,Math.min(this.cursor,this.count-1)),this.#w(e,n),this.#a())}#w(e,{rows:i,text:n}){this.#t.size>1e3&&this.#x(e),this.#i.add(e),this.message=n||this.message;for(let[s,a]of i.entries())this.#t.set(e*this.view.page_size+s,a)}#x(e){let i=n=>Math.floor(n/this.view.page_size);for(let n of this.#t.keys())Math.abs(i(n)-e)<=2||i(n)===i(this.cursor)||(this.#t.delete(n),this.#i.delete(i(n)))}#u(e,i){let n={want:e,state:this.state,listing:this.listing,...i};return this.store.exchange(this.at,n)}},J=new WeakMap;function ce(t,e,i){return J.has(t)||J.set(t,new Q(t,e,i)),J.get(t)}var le=10,Pe=1e3;function _e({view:t,showsPairs:e}){let i=e?t.fields.flatMap(({columns:n})=>n):t.columns.keys();return e?[...i,-2,-1]:[...i,-1,-2]}function ue({key:t,code:e}){return(/^(?!\p{sc=Latin})\p{L}$/u.test(t)?e.replace("Key",""):t).toUpperCase()}function Y(t,e){t.decide(e)&&t.moveTo(t.cursor+1)}function Z(t,e){let i=de(t)&&ue(t);if(i==="Z"&&!t.shiftKey)e.undo();else if(i==="Z"||i==="Y")e.redo();else return!1;return!0}function De({key:t},e){let n={...{ArrowDown:1,ArrowUp:-1,PageDown:le,PageUp:-le},Home:-e.count,End:e.count}[t],s={ArrowLeft:-1,ArrowRight:1}[t];if(n)e.moveTo(e.cursor+n);else if(s){let a=_e(e);e.moveTo(e.cursor,a[a.indexOf(e.column)+s])}else return!1;return!0}function H(t,e){if(!e)return!1;let[{verdict:i},{edits:n,note:s}]=[t.draftOf(e),t.lacking(e)];return i===null?(e.offer?.verdict??e.suggestion)!==null:i===e.offer?.verdict&&(n.length>0||s!=="")}function j(t,e){if(!e.offer||!H(t,e))return"";let{edits:i,note:n}=t.lacking(e);return[`Last time: ${t.view.labels[e.offer.verdict]}`,...i.map(([a,r])=>`${a} = ${r||"null"}`),n&&`“${n}”`].filter(Boolean).join("; ")}function Ie(t,e){let{key:i,timeStamp:n}=t,{cursor:s,current:a,sum:r,view:c}=e,l=c.keys.indexOf(ue(t));(!e.keyRun||n-e.keyRun.lastAt>Pe)&&(e.keyRun={text:"",isText:!1,lastAt:0,cursor:s,gained:r.gained,rows:{}});let o=e.keyRun;if(o.text+=i,o.lastAt=n,o.isText||=l<0&&i!==" ",o.isText)return e.turnIntoNote(o);a&&(o.rows[a.position]??=e.draftOf(a)),l>=0?Y(e,l):H(e,a)&&e.takeBadge()&&e.moveTo(s+1)}function he(t,e){let{key:i}=t,{keys:n}=e.view;if(Me(t)||$e(t)||(e.keyRun=void 0),Z(t,e))return!0;if(t.altKey||t.isComposing||de(t)&&!/^(Home|End)$/.test(i))return!1;if(De(t,e))return!0;if(i==="Escape"&&e.opened)e.close();else if(i==="Backspace"||i==="Delete")e.decide(null);else if(i==="Enter"||i==="F2"){if(t.repeat)return!0;e.column===-2&&n.length&&(e.column=-1),e.opened?e.close():e.open()}else{if(i.length>1)return!1;if(t.repeat)return!0;n.length||i===" "?Ie(t,e):(e.column=-2,e.open(i))}return!0}import{jsx as E,jsxs as U}from"askcard:shell";var ee=(t,e,i)=>`${t}-${e}-${i}`;function V(t){t.closest(".ac-sheet")?.querySelector("[role=grid]")?.focus({preventScroll:!0})}function te({sheet:t,index:e,home:i},n){let s=t.cursor===e&&t.column===n;return{id:ee(i,e,n),role:n===0?"rowheader":"gridcell","data-active":s,onClick({target:a,currentTarget:r}){if(a.closest("textarea,label,button"))return;let l=[...r.children].some(d=>d.scrollWidth>d.clientWidth),o=n===-1||t.view.columns[n]?.is_editable;t.moveTo(e,n),(o||l&&n!==-2)&&t.open(),t.isJustClicked=!!o}}}function fe({sheet:t,text:e,name:i}){let n=Ve(null);Le(()=>{n.current?.focus({preventScroll:!0}),t.column===-1?n.current?.setSelectionRange(e.length,e.length):n.current?.select()},[]);function s(a){let r=a.key==="Enter"&&!a.shiftKey,c=r&&t.isJustClicked&&!pe(a);if(t.isJustClicked=!1,c)return a.preventDefault();a.isComposing||!(r||a.key==="Escape"||a.key==="Tab")||(a.key==="Escape"&&t.cancel(),pe(a)||a.preventDefault(),V(a.target))}return E("textarea",{class:"ac-cell-box",ref:n,rows:1,dir:"auto","aria-label":i,value:e,onInput:({currentTarget:a})=>t.type(a.value),onKeyDown:s,onBlur:()=>document.hasFocus()&&t.opened==="box"&&t.close()})}var Ae=/(^ +| +$| {2,}|(?:[^\S ]|\u200b)+)/,Ke=t=>t.split(Ae).map((e,i)=>i%2?E("span",{class:"ac-space",children:e}):e);function ie(t){let{sheet:e,row:i,column:n,span:s}=t,{name:a,is_number:r,is_editable:c}=e.view.columns[n],l=te(t,n),{edits:o}=e.draftOf(i),d=c&&Object.hasOwn(o,a)?o[a]:void 0,[b,w]=[i.cells[n]??null,d!==void 0&&i.problems[a]],m=d===void 0?b:d.trim()?i.readings[a]??d:null,x=e.showsPairs&&d===void 0&&m!==null&&i.pieces[a];return U("div",{...l,class:"ac-value","aria-colspan":s,"aria-readonly":!c,"aria-invalid":!!w||void 0,"data-number":r,"data-edited":d!==void 0,title:w||(d===void 0?void 0:`Edited. It was ${b??"null"}`),children:[E("bdi",{class:m===null?"ac-null":void 0,children:x?x.map((v,y)=>y%2?v&&E("mark",{children:v}):v):Ke(m??"null")}),l["data-active"]&&e.opened==="box"&&E(fe,{sheet:e,text:d??i.originals[a]??"",name:`${a} of row ${i.name}`})]})}function ne(t){let{sheet:e,row:i}=t,[n,{note:s}]=[te(t,-1),e.draftOf(i)];return U("div",{...n,class:"ac-value ac-row-note","data-empty":!s,title:s||void 0,children:[E("bdi",{children:s}),n["data-active"]&&e.opened==="box"&&E(fe,{sheet:e,text:s,name:`Note on row ${i.name}`})]})}function ae(t){let{sheet:e,row:i,index:n,home:s}=t,{labels:a,keys:r,descriptions:c}=e.view,{verdict:l}=e.draftOf(i),o=i.offer?.verdict??null,d=H(e,i)?o??i.suggestion:null,b=o===null?"Suggested":"Last time",{edits:w,note:m}=e.lacking(i),x=w.length?" + edits":m&&" + note";function v(k,g){V(k.target),e.moveTo(n,-2),g()}let y=(k,g)=>v(k,()=>g!==l?e.decide(g):k.detail<2&&e.decide(null));return U("div",{...te(t,-2),class:"ac-verdicts",children:[r.map((k,g)=>U("label",{class:"ac-verdict",title:c[g]??a[g],"data-badged":d===g,children:[E("input",{type:"radio",name:`${s}-${n}`,tabIndex:-1,checked:l===g,"aria-label":a[g],onClick:T=>y(T,g)}),E("kbd",{"aria-hidden":!0,children:k}),E("bdi",{"aria-hidden":!0,children:a[g]})]})),!r.length&&E("button",{type:"button",class:"ac-picked",tabIndex:-1,"aria-haspopup":"dialog","data-empty":l===null,onClick:k=>v(k,()=>e.open()),children:E("bdi",{children:l===null?"Pick":a[l]})}),d!==null&&E("button",{type:"button",class:"ac-badge",tabIndex:-1,"data-offered":o!==null,title:j(e,i)||`${b}: ${a[d]}`,onClick:k=>v(k,()=>e.takeBadge()),children:`${b}: ${a[d]}${x}`})]})}import{Button as me,useLayoutEffect as A,useMemo as Ne,useRef as ze,useState as F}from"askcard:shell";var X=class{constructor(e,i){this.view=e;this.#i.font=`600 ${i}`,this.#e=e.columns.map(({name:o,is_editable:d})=>this.#n(o)+(d?22:8)),this.#i.font=i;let n=e.labels.slice(0,200).map(o=>Math.min(this.#n(o),170)),s=Math.max(...n),a=e.has_suggestions||e.offered>0,r=e.offered?"Last time:  + edits":"Suggested: ",c=a?.85*(this.#n(r)+Math.min(s,130))+24:0,l=n.reduce((o,d)=>o+d+39,14);this.full=Math.ceil((e.keys.length?l:s+56)+c),this.bare=e.keys.length?Math.max(72,30*n.length+12):140}view;full;bare;#e;#t=new WeakSet;#i=document.createElement("canvas").getContext("2d");add(e){this.#t.has(e)||(this.#t.add(e),e.cells.forEach((i,n)=>{let s=this.#n((i??"null").slice(0,60).replace(/\d/g,"0")),a=this.view.columns[n]?.is_editable?s*1.15:s;this.#e[n]=Math.max(this.#e[n]??0,a)}))}style(e){let i=e?this.bare:this.full,n=this.#e.map(r=>Math.min(Math.ceil(r)+22,300)),s=n.map((r,c)=>r>1.4*140&&!this.view.columns[c]?.is_number?140:r);return{"--ac-tracks":`${n.map((r,c)=>`minmax(${s[c]}px, ${r}fr)`).join(" ")} minmax(64px, 160fr) ${i}px`,"--ac-least":`${s.reduce((r,c)=>r+c,64+i)}px`,scrollPaddingInline:`${e?0:s[0]}px ${i}px`}}#n(e){return this.#i.measureText(e).width}};import{jsx as f,jsxs as M}from"askcard:shell";var _=32,se=12,ge=4,Be=50,We=8e6;function be({sheet:t,home:e,labelledBy:i},n){return{id:e,role:"grid",tabIndex:0,"aria-labelledby":i,"aria-describedby":`${e}-keys`,"aria-busy":t.isBusy,"aria-activedescendant":n?ee(e,t.cursor,t.column):void 0,onKeyDown(s){!s.target.matches("textarea,[role=columnheader] *")&&he(s,t)&&s.preventDefault()}}}function Ge(t){let{sheet:e,row:i,index:n}=t,[s,a]=[e.cursor===n,e.draftOf(i)];return Ne(()=>M("div",{role:"row","aria-rowindex":n+2,"aria-selected":s,"data-decided":a.verdict!==null,children:[e.view.columns.map((r,c)=>f(ie,{...t,column:c})),f(ne,{...t}),f(ae,{...t})]}),[i,a,s&&{}])}function He({sheet:t,column:e}){let{name:i,is_number:n,is_editable:s}=t.view.columns[e]??{},{sort:a,descending:r}=t.listing,c=a===e?r?"descending":"ascending":void 0,l={sort:c==="descending"?null:e,descending:c==="ascending"};return f("div",{role:"columnheader","aria-sort":c,"data-number":n,"data-editable":s,children:f("button",{type:"button",tabIndex:t.column===e?0:-1,title:`Sort by ${i}`,onClick:()=>t.list(l),children:f("bdi",{children:i})})})}function we(t){let{sheet:e,home:i}=t,{count:n,cursor:s,view:a}=e,r=ze(null),[c,l]=F(0),[o,d]=F(!1),[b,w]=F(1/0),m=Math.min(a.count,se)*_,x=Math.min(n*_,We),v=x>m?(n*_-m)/(x-m):1,y=Math.min(c,Math.max(0,x-m)),k=n<=Be,g=k?0:Math.max(0,Math.floor(y*v/_)-ge),T=k?n:Math.min(n,g+se+2*ge),[C,$]=F(),I=!!C&&C.full>b*.48;A(()=>{e.need(g,T)}),A(()=>{let p=r.current,R=new ResizeObserver(()=>{let{fontSize:B,fontFamily:Oe}=getComputedStyle(p);B&&$(Ce=>Ce??new X(a,`${B} ${Oe}`)),w(p.offsetWidth)});return R.observe(p),()=>R.disconnect()},[]),A(()=>{if(!e.moves)return;let p=r.current,R=Math.min(Math.max(y*v,(s+1)*_-m),s*_);R!==y*v&&(p.scrollTop=R/v,l(R/v))},[e.moves]),A(()=>{e.column!==-2&&r.current?.querySelector("[data-active=true]")?.scrollIntoView({block:"nearest",inline:"nearest"})},[e.column]);let z=[];for(let p=g;p<T;p++){let R=e.row(p);R&&C?.add(R),z.push(R?f(Ge,{sheet:e,row:R,index:p,home:i},p):f("div",{class:"ac-unloaded"},p))}let L=C?.style(I);function u(){let{scrollWidth:p,scrollLeft:R,clientWidth:B}=r.current;d(p-R-B>8)}return A(u,[b,L?.["--ac-least"]]),M("div",{...be(t,s>=g&&s<T&&!!e.current),class:"ac-grid",ref:r,style:L,"data-more":o,"aria-rowcount":n+1,"data-compact":I,"data-scrolls":n>se,onScroll:({currentTarget:{scrollTop:p}})=>{Math.abs(p-y)>=1&&l(p),u()},children:[M("div",{role:"row",class:"ac-headings","aria-rowindex":1,children:[a.columns.map((p,R)=>f(He,{sheet:e,column:R})),f("div",{role:"columnheader",children:"Note"}),f("div",{role:"columnheader",children:"Verdict"})]}),f("div",{role:"rowgroup",style:{height:`${m}px`},children:f("div",{class:"ac-lines",style:{height:`${x}px`},children:f("div",{style:{translate:`0 ${y-y*v+g*_}px`},children:z})})})]})}function ve(t){let{sheet:e,home:i}=t,{cursor:n,current:s,count:a,view:r}=e;A(()=>{e.need(n,n)});let c=s&&{sheet:e,row:s,index:n,home:i},l=o=>!!s?.pieces[r.columns[o[0]??0]?.name??""];return M("div",{class:"ac-pair",children:[M("div",{class:"ac-pair-bar",children:[f("b",{children:s?`Pair ${(n+1).toLocaleString("en")} of ${a.toLocaleString("en")}`:"No pair"}),s&&r.columns[0]?.name!=="#"&&f("bdi",{class:"ac-caption",children:s.name}),f(me,{text:"Previous",held:n===0,onClick:()=>e.moveTo(n-1)}),f(me,{text:"Next",held:n>=a-1,onClick:()=>e.moveTo(n+1)})]}),M("div",{...be(t,!!s&&e.column!==0),class:"ac-pair-grid",children:[f("div",{role:"row",class:"ac-headings",children:["Field",...r.sides].map(o=>f("div",{role:"columnheader",children:o}))}),c&&r.fields.map(({name:o,columns:d})=>M("div",{role:"row","data-differs":l(d),children:[M("div",{role:"rowheader",children:[f("bdi",{children:o}),l(d)&&f("span",{role:"img","aria-label":"differs",children:"≠"})]}),d.map(b=>f(ie,{...c,column:b,span:d.length===1?2:void 0}))]})),c&&M("div",{role:"row",class:"ac-pair-end","aria-selected":!0,children:[f(ae,{...c}),f(ne,{...c})]})]})]})}import{uniqueId as je,useLayoutEffect as xe,useMemo as ye,useRef as Ue,useState as ke}from"askcard:shell";import{jsx as D,jsxs as Re}from"askcard:shell";var Xe=100;function re({sheet:t,title:e,text:i,picked:n,pick:s,close:a}){let{labels:r,descriptions:c}=t.view,[l,o]=ke(i),[d,b]=ke(),[w,m]=[Ue(null),ye(je,[])],x=ye(()=>r.map(u=>u.toLowerCase()),[]),v=l.trim().toLowerCase(),y=r.includes(l.trim())?r.indexOf(l.trim()):x.indexOf(v),k=v.split(/\s+/),g=[...x.keys()].filter(u=>u!==y&&k.every(p=>x[u]?.includes(p))),T=y<0?g:[y,...g],C=T.slice(0,Xe),$=d===void 0?y:C[d]??-1;xe(()=>w.current?.focus(),[]),xe(()=>{w.current?.parentElement?.querySelector("[data-active=true]")?.scrollIntoView({block:"nearest"})},[$]);function I(u){if(u!==void 0&&t.isTaken(u))return t.decide(u);V(w.current),a(),u!==void 0&&s(u)}function z(u){let p={ArrowDown:1,ArrowUp:-1}[u.key];if(!u.isComposing){if(p)b(Math.max(0,Math.min(C.indexOf($)+p,C.length-1)));else if(u.key==="Escape")I();else{if(u.key!=="Enter")return;$>=0?I($):T.length===1&&o(r[T[0]])}u.preventDefault()}}let L=`${T.length.toLocaleString("en")} of ${r.length.toLocaleString("en")} · ↓ chooses`;return $>=0?L=`Enter takes ${r[$]}`:T.length===1&&(L="Enter completes the name"),Re("div",{class:"ac-picker",role:"dialog","aria-label":e,tabIndex:-1,onKeyDown:z,onFocusOut:({currentTarget:u,relatedTarget:p})=>document.hasFocus()&&!u.contains(p)&&a(),children:[D("bdi",{class:"ac-caption",children:e}),D("input",{class:"ac-input",type:"search",ref:w,"aria-label":"Filter verdicts",value:l,onInput:({currentTarget:u})=>{o(u.value),b(void 0)}}),D("div",{class:"ac-choices",role:"radiogroup","aria-label":"Verdicts",tabIndex:0,children:C.map(u=>Re("label",{"data-active":u===$,title:c[u],children:[D("input",{class:"ac-mark",type:"radio",name:m,tabIndex:-1,checked:u===n,disabled:t.isTaken(u),"aria-label":r[u],onClick:()=>I(u)}),D("bdi",{children:r[u]}),t.isTaken(u)&&D("span",{class:"ac-caption",children:"used"})]},u))}),D("div",{class:"ac-caption","aria-live":"polite",children:L})]})}var Se=`/* A review. Its card is as wide as the cell. */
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
`;import{jsx as h,jsxs as O}from"askcard:shell";var it=150,q=t=>t.toLocaleString("en");function nt({sheet:t}){let{view:e,listing:i,decided:n}=t,[s,a]=oe(i.search),r=()=>s!==t.listing.search&&t.list({search:s});Je(()=>{let o=setTimeout(r,it);return()=>clearTimeout(o)},[s]);function c(o){if(!(o.isComposing||o.ctrlKey||o.metaKey)){if(o.key==="Escape"&&s)a("");else if(o.key==="Enter"||o.key==="ArrowDown")r(),V(o.target);else return;o.preventDefault()}}function l(){t.showsPairs=!t.showsPairs,t.moveTo(t.cursor,-2)}return O("div",{class:"ac-rows-bar",children:[h("input",{class:"ac-input",type:"search",placeholder:"Search rows","aria-label":"Search rows",value:s,onInput:({currentTarget:o})=>a(o.value),onKeyDown:c,onBlur:r}),O("label",{class:"ac-only",children:[h("input",{class:"ac-switch",type:"checkbox",checked:i.only_undecided,onChange:({currentTarget:o})=>t.list({only_undecided:o.checked})}),"Only undecided"]}),e.fields.length>0&&h(N,{text:t.showsPairs?"Show as table":"Show as pairs",onClick:l}),O("div",{class:"ac-tally",role:"status",children:[t.count<e.count&&h("span",{children:`${q(t.count)} shown ·`}),O("span",{children:[h("b",{children:q(n)}),` of ${q(e.count)} decided`]}),h("i",{"aria-hidden":!0,style:{"--ac-share":`${100*n/e.count}%`}})]})]})}function at({sheet:t}){let{labels:e,keys:i,unique:n,has_suggestions:s,offered:a}=t.view,[r,c]=oe(!1),l="Set the undecided rows shown to",o=t.isReplacing||t.decided===t.view.count,d=(b,w,m)=>h(N,{text:b,"aria-label":m,held:o,onClick:w});return O("div",{class:"ac-rows-bar ac-bulk",children:[!n&&i.length>0&&h("span",{"aria-hidden":!0,children:l}),!n&&i.map((b,w)=>d(`${e[w]}`,()=>t.bulk("set",w),`${l} ${e[w]}`)),!n&&!i.length&&d(`${l}…`,()=>c(!0)),s&&d("Take the suggestions",()=>t.bulk("suggested")),a>0&&d("Use last time's verdicts",()=>t.bulk("offered")),O("span",{class:"ac-history",children:[h(N,{text:"Undo",held:!t.canUndo,onClick:t.undo}),h(N,{text:"Redo",held:!t.canRedo,onClick:t.redo})]}),r&&h(re,{sheet:t,title:l,text:"",picked:null,pick:b=>t.bulk("set",b),close:()=>c(!1)})]})}function st({sheet:t,id:e}){let{keys:i,labels:n,descriptions:s,has_suggestions:a,offered:r}=t.view,c=t.column===-2?i.length?"Note":"Pick":"Open",l=[...i.map((o,d)=>[o,[n[d],s[d]].filter(Boolean).join(": ")]),!i.length&&["A–Z","Find a verdict"],(a||r>0)&&["Space","Take the badge"],["Enter",c],["⌫","Clear"],["↑↓","Move"]];return h("div",{class:"ac-keys",id:e,children:l.map((o,d)=>o&&O("span",{"data-verdict":d<i.length,children:[h("kbd",{children:o[0]})," ",h("bdi",{children:o[1]})]}))})}function rt({sheet:t}){let e=t.current,n=(e&&t.opened!=="box"?Object.keys(t.draftOf(e).edits):[]).find(l=>e?.problems[l]),s=n!==void 0&&`${n}: ${e?.problems[n]}`,a=e&&!t.showsPairs&&t.opened!=="box"&&t.draftOf(e).note,r=e&&j(t,e)||a&&`Note: ${a}`,c=!t.count&&!t.isBusy;return h("div",{class:"ac-rows-message",role:"status","data-error":!!s,children:s||t.message||(c?"No rows to show.":r)})}function ot({view:t,store:e,at:i,ids:n,handle:s}){let a=ce(e,i,t),[r,c]=[et(null),Ze(qe,[])],l=a.current,[,o]=oe({});Ye(()=>{let m=()=>o({});return a.watchers.add(m),()=>{a.watchers.delete(m)}},[]),Qe(s,()=>({focusTarget:()=>r.current?.querySelector("[role=grid]"),typingTarget:()=>r.current?.querySelector("[type=search]"),onKey:(m,x)=>!x.matches("textarea,[type=search]")&&Z(m,a)}));function d(){a.keyRun=void 0}let b=a.showsPairs?ve:we,w=h(b,{sheet:a,home:c,labelledBy:n.text});return O("div",{class:"ac-sheet",ref:r,dir:"ltr",onPointerDown:d,children:[t.remark&&h("bdi",{class:"ac-rows-remark",children:t.remark}),h(nt,{sheet:a}),O("div",{class:"ac-stage",children:[t.has_preview?h(tt,{store:e,at:i,position:l?.position,name:`row ${l?.name}`,children:w}):w,l&&a.opened==="picker"&&h(re,{sheet:a,title:`Verdict for row ${l.name}`,text:a.pickerText,picked:a.draftOf(l).verdict,pick:m=>Y(a,m),close:()=>a.close()})]}),l&&a.opened==="text"&&O("div",{class:"ac-whole",role:"group","aria-label":"Whole text",tabIndex:0,children:[h("bdi",{class:"ac-caption",children:`${t.columns[a.column]?.name}, row ${l.name}`}),h("div",{dir:"auto",children:a.wholeText})]}),O("div",{class:"ac-under",children:[h(st,{sheet:a,id:`${c}-keys`}),h(rt,{sheet:a})]}),h(at,{sheet:a})]})}function ct(t,{labels:e}){let i=Object.entries(t?.edits??{}).map(([n,s])=>[n,K(s)]);return{hash:K(t?.hash),verdict:Te(t?.verdict,e.length)?t.verdict:null,note:K(t?.note),edits:Object.fromEntries(i)}}function lt(t,e){let i=Object.entries(t?.rows??{}).filter(([n])=>/^-?\d+$/.test(n));return{rows:Object.fromEntries(i.map(([n,s])=>[n,ct(s,e)])),bulk:K(t?.bulk),bulk_hashes:K(t?.bulk_hashes),gained:Number.isInteger(t?.gained)?t?.gained:0}}var Ee=({steps:t,undone:e})=>t.length>e,dt={styles:Se,Field:ot,mend(t,e){let i=(Array.isArray(t.steps)?t.steps:[t]).map(s=>lt(s,e)).filter(({rows:s,bulk:a})=>a||Object.keys(s).length),n=Te(t.undone,i.length+1)?t.undone:0;return{basis:K(t.basis),steps:i,undone:n??0}},isFilled:Ee,hasText:Ee,warning(t,e){let i=e.count-e.settled-G(t);return i<=0?"":`${i===1?"1 row is":`${q(i)} rows are`} undecided. Submit again to go on without a verdict for ${i===1?"it":"them"}.`},Actions({view:t,state:e,store:i}){return h(N,{look:"button ac-primary",text:"Submit",held:i.isHeld(),"data-ready":t.settled+G(e)===t.count,onClick:({detail:n})=>n<2&&i.send("submit")})}},zt=dt;export{zt as default};
