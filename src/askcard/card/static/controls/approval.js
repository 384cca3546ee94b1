/* Made by `make js`. Do not edit. */
import{asText as T,Button as m,hasText as L,isPlainEnter as j,TextBox as S,useImperativeHandle as O,useLayoutEffect as C,useRef as f,useState as x}from"askcard:shell";var E=`.ac-card .ac-arguments {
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
`;import{Fragment as w,jsx as a,jsxs as c}from"askcard:shell";var P=600,R=40,b=12,v=e=>Object.keys(e.edits).length>0,k=e=>e.decision==="Reject"?"Not to run":v(e)?"To run as edited":"To run",M=e=>e.key==="Enter"&&e.stopPropagation(),_=({text:e})=>["Approve","Reject"].find(t=>t.toLowerCase()===e.trim().toLowerCase()),A=({lines:e})=>a("pre",{dangerouslySetInnerHTML:{__html:`${e.join(`
`)}
`}});function $({name:e,lines_html:t}){let[n,r]=x(t.length<=R),o=f(null);function i(){o.current?.focus({preventScroll:!0}),r(!0)}return c("div",{class:"ac-argument","data-short":t.length===1,children:[c("dt",{children:[e,t.length>1&&a("span",{class:"ac-caption",children:` · ${t.length} lines`})]}),c("dd",{tabIndex:-1,ref:o,children:[a(A,{lines:n?t:t.slice(0,b)}),!n&&c(w,{children:[a(m,{look:"button ac-gap",text:`${t.length-2*b} more lines here. Show all ${t.length} lines`,onClick:i}),a(A,{lines:t.slice(-b)})]})]})]})}function I({name:e,text:t,state:n,edit:r,ids:o,store:i}){let l=f(null),d=t.replaceAll(`\r
`,`
`);function u(h){let{[e]:y,...s}=n.edits;r({decision:"",edits:h===d?s:{...s,[e]:h}})}let p=Object.hasOwn(n.edits,e);return c("div",{class:"ac-argument",children:[c("div",{"aria-hidden":!0,children:[e,p&&a("span",{class:"ac-caption",children:" · edited"})]}),a(S,{box:l,text:p?n.edits[e]:d,onText:u,onKeyDown:M,readOnly:i.sending,spellcheck:!1,dir:"ltr","aria-label":e,"aria-describedby":o.problem})]})}function K({store:e,at:t}){let[n,r]=x("");return c(w,{children:[a(m,{look:"button ac-edit",text:n?"Hide secrets":"Show secrets",onClick:async()=>r(n?"":T(await e.exchange(t,null)))}),n&&a("div",{class:"ac-arguments",dir:"ltr",dangerouslySetInnerHTML:{__html:n}})]})}function D(e){let{view:t,state:n,edit:r,store:o}=e,[i,l]=x(!1),d=i||v(n),u=f(null),p=f(null);C(()=>p.current?.querySelector("textarea")?.focus(),[i]);function h(s){r({text:s});let g=_({text:s});g&&o.remind(`Enter goes to ${g}`)}function y(s){M(s);let g=u.current?.closest(".ac-card")?.querySelector(".ac-button[data-named]");!g||!j(s)||s.isComposing||(s.preventDefault(),r({text:""}),g.focus())}return O(e.handle,()=>({typingTarget:()=>u.current,onKey:(s,g)=>s.key==="Enter"&&(s.ctrlKey||s.metaKey||!g.matches("button"))&&o.remind("Press Approve or Reject")})),c(w,{children:[t.reason&&a("div",{class:"ac-why",dir:"auto",children:t.reason}),t.warning&&a("div",{class:"ac-warning",children:t.warning}),t.sections.length===0&&a("div",{class:"ac-caption",children:"It has no arguments."}),a("dl",{class:"ac-arguments",dir:"ltr","data-replaced":v(n),children:t.sections.map(s=>a($,{...s}))}),t.has_secrets&&a(K,{...e},e.at),d&&c("div",{class:"ac-arguments",role:"group","aria-label":"Edited arguments",ref:p,children:[a("div",{class:"ac-caption",children:"Approve runs the call as it stands here."}),t.editable.map(s=>a(I,{...e,...s}))]}),!d&&t.editable.length>0&&a(m,{look:"button ac-edit",text:"Edit",onClick:()=>l(!0)}),a(S,{box:u,text:n.text,onText:h,onKeyDown:y,readOnly:o.sending,placeholder:"Message to the agent (optional)","aria-label":"Message to the agent"}),t.can_allow&&c("label",{class:"ac-always",children:[a("input",{class:"ac-mark",type:"checkbox",checked:n.always,onChange:()=>r({always:!n.always,decision:""})}),"Allow this tool for the rest of the session"]})]})}function z(e,t){let[n,r]=x(-1);return C(()=>{let o=0;function i(){clearTimeout(o),r(-1),o=setTimeout(()=>r(e),P)}let l=new AbortController,d=u=>{let p=u.composedPath()[0].closest?.(".ac-card");p&&!p.contains(t.current)&&i()};return document.addEventListener("click",d,{capture:!0,signal:l.signal}),i(),()=>{clearTimeout(o),l.abort()}},[e]),n===e}function V({state:e,store:t,at:n}){let r=f(null),o=!z(n,r)||t.sending,i=_(e),l=d=>async u=>{if(u.detail>1)return;t.edit(n,{decision:d,skipped:!d});let p=t.questions.findIndex((h,y)=>!t.isDone(y));p<0?t.send("submit"):(!v(e)||await t.check(n))&&t.go(p)};return c(w,{children:[t.questions.length>1&&a(m,{text:"Skip",held:o,onClick:l("")}),a(m,{text:"Reject","data-named":i==="Reject"||void 0,held:o,onClick:l("Reject")}),a(m,{look:"button ac-primary",text:"Approve",ref:r,"data-named":i==="Approve"||void 0,held:o,onClick:l("Approve")})]})}var q={mend(e,t){let n=Object.entries(e.edits??{}),r=([i,l])=>typeof l=="string"&&t.editable.some(d=>d.name===i),o=Object.fromEntries(n.filter(r));return{decision:"",always:!1,text:T(e.text),edits:o}},isFilled:e=>e.decision!=="",hasText:e=>L(e)||v(e),isRefusal:e=>e.decision==="Reject",summary:(e,t)=>c(w,{children:[k(e),t.sections.map(({name:n,lines_html:[r,...o]})=>c("div",{class:"ac-gist",dir:"ltr",children:[`${n}: `,a("span",{dangerouslySetInnerHTML:{__html:`${r}${o.length?" …":""}`}})]})),Object.entries(e.edits).map(([n,r])=>a("div",{class:"ac-gist",dir:"ltr",children:`${n}, as edited: ${r}`}))]}),Field:D,Accessory:({state:e,problem:t})=>e.decision&&!t?a("span",{class:"ac-badge ac-decided",children:k(e)}):null,Actions:V,styles:E},F=q;export{F as default};
