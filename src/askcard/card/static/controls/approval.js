/* Made by `make js`. Do not edit. */
import{asText as C,Button as v,hasText as j,isPlainEnter as O,TextBox as M,useImperativeHandle as R,useLayoutEffect as H,useRef as w,useState as x}from"askcard:shell";var k=`.ac-card .ac-arguments {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 8px;
  margin: 0;
  font-size: var(--ac-sm);

  &:empty {
    display: none;
  }
  /* JupyterLab gives these a fixed share of the width. */
  & :is(dt, dd) {
    width: auto;
    float: none;
    font-weight: inherit;
  }
  & dd {
    flex: 1 1 200px;
    min-width: 0;
    margin: 0;
    padding: 4px 8px;
    border: 1px solid transparent;
    border-radius: 6px;
    outline: 0;
    background: var(--ac-tile);
  }
  &[data-replaced="true"] dd {
    border: 1px dashed var(--ac-edge);
    background: none;
  }
  & :is(pre, .ac-input) {
    max-height: none;
    margin: 0;
    color: inherit;
    font: var(--ac-sm) / 1.45 var(--jp-code-font-family, monospace);
    white-space: pre-wrap;
    word-break: normal;
    overflow-wrap: anywhere;
    tab-size: 4;
  }
  /* In the order in which it runs, whatever script a string in it is in. */
  & :is(pre, dt) {
    unicode-bidi: bidi-override;
  }
}
.ac-argument {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 3px 8px;
  font-weight: 500;

  &[data-short="true"] {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;

    & dt {
      min-width: 6em;
    }
  }
}
.ac-card .ac-gap {
  width: 100%;
  margin: 4px 0;
  border-color: var(--ac-rim);
  background: var(--ac-tint);
  color: var(--ac-accent);
}
.ac-why {
  color: var(--ac-soft);
  white-space: pre-wrap;
}
.ac-warning {
  padding: 6px 10px;
  border: 1px solid var(--ac-danger);
  border-radius: 6px;
  font-size: var(--ac-sm);
}
.ac-edit {
  align-self: start;
}
.ac-always {
  display: flex;
  align-self: start;
  gap: 8px;
  color: var(--ac-soft);
  font-size: var(--ac-sm);
  line-height: 20px;
  cursor: pointer;
}
.ac-decided {
  margin-inline-start: auto;
}
.ac-gist {
  overflow: hidden;
  color: var(--ac-soft);
  font-size: var(--ac-sm);
  font-weight: 400;
  text-overflow: ellipsis;
  white-space: nowrap;
}
.ac-card .ac-step[data-state="rejected"] {
  --ac-glyph: path(
    "M6.2 5 9 7.8 11.8 5 13 6.2 10.2 9 13 11.8 11.8 13 9 10.2 6.2 13 5 11.8 7.8 9 5 6.2z"
  );
  border-color: var(--ac-soft);
  color: var(--ac-soft);
}
`;import{Fragment as b,jsx as r,jsxs as l}from"askcard:shell";var I=600,$=4,K=40,E=12,y=e=>Object.keys(e.edits).length>0,A=e=>e.decision==="Reject"?"Not to run":y(e)?"To run as edited":"To run",L=e=>e.key==="Enter"&&e.stopPropagation(),_=({text:e})=>["Approve","Reject"].find(t=>t.toLowerCase()===e.trim().toLowerCase()),S=({lines:e})=>r("pre",{dangerouslySetInnerHTML:{__html:`${e.join(`
`)}
`}});function D({name:e,lines_html:t}){let[n,a]=x(t.length<=K),o=w(null);function s(){o.current?.focus({preventScroll:!0}),a(!0)}return l("div",{class:"ac-argument","data-short":t.length===1,children:[l("dt",{children:[e,t.length>1&&r("span",{class:"ac-caption",children:` · ${t.length} lines`})]}),l("dd",{tabIndex:-1,ref:o,children:[r(S,{lines:n?t:t.slice(0,E)}),!n&&l(b,{children:[r(v,{look:"button ac-gap",text:`${t.length-2*E} more lines here. Show all ${t.length} lines`,onClick:s}),r(S,{lines:t.slice(-E)})]})]})]})}function q({name:e,text:t,state:n,edit:a,ids:o,store:s}){let d=w(null),c=t.replaceAll(`\r
`,`
`);function m(h){let{[e]:u,...f}=n.edits;a({decision:"",edits:h===c?f:{...f,[e]:h}})}let p=Object.hasOwn(n.edits,e);return l("div",{class:"ac-argument",children:[l("div",{"aria-hidden":!0,children:[e,p&&r("span",{class:"ac-caption",children:" · edited"})]}),r(M,{box:d,text:p?n.edits[e]:c,onText:m,onKeyDown:L,readOnly:s.sending,spellcheck:!1,dir:"ltr","aria-label":e,"aria-describedby":o.problem})]})}function z({store:e,at:t}){let[n,a]=x("");return l(b,{children:[r(v,{look:"button ac-edit",text:n?"Hide secrets":"Show secrets",onClick:async()=>a(n?"":C(await e.exchange(t,null)))}),n&&r("div",{class:"ac-arguments",dir:"ltr",dangerouslySetInnerHTML:{__html:n}})]})}function N(e){let{view:t,state:n,edit:a,store:o}=e,[s,d]=x(!1),c=s||y(n),m=({name:i})=>!c||!!t.warning||!t.editable.some(g=>g.name===i),p=w(null),h=w(null);H(()=>h.current?.querySelector("textarea")?.focus(),[s]);function u(i){a({text:i});let g=_({text:i});g&&o.remind(`Enter goes to ${g}`)}function f(i){L(i);let g=p.current?.closest(".ac-card")?.querySelector(".ac-button[data-named]");!g||!O(i)||i.isComposing||(i.preventDefault(),a({text:""}),g.focus())}return R(e.handle,()=>({typingTarget:()=>p.current,onKey:(i,g)=>i.key==="Enter"&&(i.ctrlKey||i.metaKey||!g.matches("button"))&&o.remind("Press Approve or Reject")})),l(b,{children:[t.reason&&r("div",{class:"ac-why",dir:"auto",children:t.reason}),t.warning&&r("div",{class:"ac-warning",children:t.warning}),t.sections.length===0&&r("div",{class:"ac-caption",children:"It has no arguments."}),r("dl",{class:"ac-arguments",dir:"ltr","data-replaced":y(n),children:t.sections.filter(m).map(i=>r(D,{...i},i.name))}),t.has_secrets&&r(z,{...e},e.at),c&&l("div",{class:"ac-arguments",role:"group","aria-label":"Edited arguments",ref:h,children:[r("div",{class:"ac-caption",children:"Approve runs the call as it stands here."}),t.editable.map(i=>r(q,{...e,...i}))]}),!c&&t.editable.length>0&&r(v,{look:"button ac-edit",text:"Edit",onClick:()=>d(!0)}),r(M,{box:p,text:n.text,onText:u,onKeyDown:f,readOnly:o.sending,placeholder:"Message to the agent (optional)","aria-label":"Message to the agent"}),t.can_allow&&l("label",{class:"ac-always",children:[r("input",{class:"ac-mark",type:"checkbox",checked:n.always,onChange:()=>a({always:!n.always,decision:""})}),"Allow this tool for the rest of the session"]})]})}function T(e){let t=e.getBoundingClientRect().top,n=t,a=0,o=s=>s.parentElement??s.getRootNode().host;for(let s=o(e);s;s=o(s))n+=s.scrollTop,a=Math.max(a,s.scrollHeight);return{onScreen:t,onPage:n,pageHeight:a}}function V(e){let t=T(e);return()=>{let n=t;t=T(e);let a=o=>Math.abs(t[o]-n[o])>$;return a("onScreen")&&(a("onPage")||a("pageHeight"))}}function F(e,t){let[n,a]=x(-1);return H(()=>{let o=0;function s(){clearTimeout(o),a(-1),o=setTimeout(()=>a(e),I)}let d=t.current?.closest(".ac-card"),c=V(d),m=requestAnimationFrame(function u(){c()&&s(),m=requestAnimationFrame(u)}),p=new AbortController,h=u=>{let f=u.composedPath()[0],i=f.closest?.(".ac-card");i&&i!==d?s():f===t.current&&c()&&(u.stopPropagation(),s())};return document.addEventListener("click",h,{capture:!0,signal:p.signal}),s(),()=>{clearTimeout(o),cancelAnimationFrame(m),p.abort()}},[e]),n===e}function B({state:e,store:t,at:n}){let a=w(null),o=!F(n,a)||t.sending,s=_(e),d=c=>async m=>{if(m.detail>1)return;t.edit(n,{decision:c,skipped:!c});let p=t.questions.findIndex((h,u)=>!t.isDone(u));p<0?t.send("submit"):(!y(e)||await t.check(n))&&t.go(p)};return l(b,{children:[t.questions.length>1&&r(v,{text:"Skip",held:o,onClick:d("")}),r(v,{text:"Reject","data-named":s==="Reject"||void 0,held:o,onClick:d("Reject")}),r(v,{look:"button ac-primary",text:"Approve",ref:a,"data-named":s==="Approve"||void 0,held:o,onClick:d("Approve")})]})}var W={mend(e,t){let n=Object.entries(e.edits??{}),a=([s,d])=>typeof d=="string"&&t.editable.some(c=>c.name===s),o=Object.fromEntries(n.filter(a));return{decision:"",always:!1,text:C(e.text),edits:o}},isFilled:e=>e.decision!=="",hasText:e=>j(e)||y(e),isRefusal:e=>e.decision==="Reject",summary:(e,t)=>l(b,{children:[A(e),t.sections.map(({name:n,lines_html:[a,...o]})=>l("div",{class:"ac-gist",dir:"ltr",children:[`${n}: `,r("span",{dangerouslySetInnerHTML:{__html:`${a}${o.length?" …":""}`}})]})),Object.entries(e.edits).map(([n,a])=>r("div",{class:"ac-gist",dir:"ltr",children:`${n}, as edited: ${a}`}))]}),Field:N,Accessory:({state:e,problem:t})=>e.decision&&!t?r("span",{class:"ac-badge ac-decided",children:A(e)}):null,Actions:B,styles:k},Q=W;export{Q as default};
