/* Made by `make js`. Do not edit. */
import{asText as T,Button as h,hasText as j,isPlainEnter as O,TextBox as C,useImperativeHandle as P,useLayoutEffect as M,useRef as f,useState as x}from"askcard:shell";var k=`.ac-card .ac-arguments {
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
`;import{Fragment as w,jsx as a,jsxs as l}from"askcard:shell";var I=600,R=40,E=12,v=e=>Object.keys(e.edits).length>0,A=e=>e.decision==="Reject"?"Not to run":v(e)?"To run as edited":"To run",_=e=>e.key==="Enter"&&e.stopPropagation(),H=({text:e})=>["Approve","Reject"].find(t=>t.toLowerCase()===e.trim().toLowerCase()),S=({lines:e})=>a("pre",{dangerouslySetInnerHTML:{__html:`${e.join(`
`)}
`}});function $({name:e,lines_html:t}){let[n,r]=x(t.length<=R),o=f(null);function s(){o.current?.focus({preventScroll:!0}),r(!0)}return l("div",{class:"ac-argument","data-short":t.length===1,children:[l("dt",{children:[e,t.length>1&&a("span",{class:"ac-caption",children:` · ${t.length} lines`})]}),l("dd",{tabIndex:-1,ref:o,children:[a(S,{lines:n?t:t.slice(0,E)}),!n&&l(w,{children:[a(h,{look:"button ac-gap",text:`${t.length-2*E} more lines here. Show all ${t.length} lines`,onClick:s}),a(S,{lines:t.slice(-E)})]})]})]})}function K({name:e,text:t,state:n,edit:r,ids:o,store:s}){let d=f(null),c=t.replaceAll(`\r
`,`
`);function g(m){let{[e]:y,...b}=n.edits;r({decision:"",edits:m===c?b:{...b,[e]:m}})}let p=Object.hasOwn(n.edits,e);return l("div",{class:"ac-argument",children:[l("div",{"aria-hidden":!0,children:[e,p&&a("span",{class:"ac-caption",children:" · edited"})]}),a(C,{box:d,text:p?n.edits[e]:c,onText:g,onKeyDown:_,readOnly:s.sending,spellcheck:!1,dir:"ltr","aria-label":e,"aria-describedby":o.problem})]})}function D({store:e,at:t}){let[n,r]=x("");return l(w,{children:[a(h,{look:"button ac-edit",text:n?"Hide secrets":"Show secrets",onClick:async()=>r(n?"":T(await e.exchange(t,null)))}),n&&a("div",{class:"ac-arguments",dir:"ltr",dangerouslySetInnerHTML:{__html:n}})]})}function z(e){let{view:t,state:n,edit:r,store:o}=e,[s,d]=x(!1),c=s||v(n),g=({name:i})=>!c||!!t.warning||!t.editable.some(u=>u.name===i),p=f(null),m=f(null);M(()=>m.current?.querySelector("textarea")?.focus(),[s]);function y(i){r({text:i});let u=H({text:i});u&&o.remind(`Enter goes to ${u}`)}function b(i){_(i);let u=p.current?.closest(".ac-card")?.querySelector(".ac-button[data-named]");!u||!O(i)||i.isComposing||(i.preventDefault(),r({text:""}),u.focus())}return P(e.handle,()=>({typingTarget:()=>p.current,onKey:(i,u)=>i.key==="Enter"&&(i.ctrlKey||i.metaKey||!u.matches("button"))&&o.remind("Press Approve or Reject")})),l(w,{children:[t.reason&&a("div",{class:"ac-why",dir:"auto",children:t.reason}),t.warning&&a("div",{class:"ac-warning",children:t.warning}),t.sections.length===0&&a("div",{class:"ac-caption",children:"It has no arguments."}),a("dl",{class:"ac-arguments",dir:"ltr","data-replaced":v(n),children:t.sections.filter(g).map(i=>a($,{...i},i.name))}),t.has_secrets&&a(D,{...e},e.at),c&&l("div",{class:"ac-arguments",role:"group","aria-label":"Edited arguments",ref:m,children:[a("div",{class:"ac-caption",children:"Approve runs the call as it stands here."}),t.editable.map(i=>a(K,{...e,...i}))]}),!c&&t.editable.length>0&&a(h,{look:"button ac-edit",text:"Edit",onClick:()=>d(!0)}),a(C,{box:p,text:n.text,onText:y,onKeyDown:b,readOnly:o.sending,placeholder:"Message to the agent (optional)","aria-label":"Message to the agent"}),t.can_allow&&l("label",{class:"ac-always",children:[a("input",{class:"ac-mark",type:"checkbox",checked:n.always,onChange:()=>r({always:!n.always,decision:""})}),"Allow this tool for the rest of the session"]})]})}function V(e,t){let[n,r]=x(-1);return M(()=>{let o=0;function s(){clearTimeout(o),r(-1),o=setTimeout(()=>r(e),I)}let d=new AbortController,c=g=>{let p=g.composedPath()[0].closest?.(".ac-card");p&&!p.contains(t.current)&&s()};return document.addEventListener("click",c,{capture:!0,signal:d.signal}),s(),()=>{clearTimeout(o),d.abort()}},[e]),n===e}function N({state:e,store:t,at:n}){let r=f(null),o=!V(n,r)||t.sending,s=H(e),d=c=>async g=>{if(g.detail>1)return;t.edit(n,{decision:c,skipped:!c});let p=t.questions.findIndex((m,y)=>!t.isDone(y));p<0?t.send("submit"):(!v(e)||await t.check(n))&&t.go(p)};return l(w,{children:[t.questions.length>1&&a(h,{text:"Skip",held:o,onClick:d("")}),a(h,{text:"Reject","data-named":s==="Reject"||void 0,held:o,onClick:d("Reject")}),a(h,{look:"button ac-primary",text:"Approve",ref:r,"data-named":s==="Approve"||void 0,held:o,onClick:d("Approve")})]})}var q={mend(e,t){let n=Object.entries(e.edits??{}),r=([s,d])=>typeof d=="string"&&t.editable.some(c=>c.name===s),o=Object.fromEntries(n.filter(r));return{decision:"",always:!1,text:T(e.text),edits:o}},isFilled:e=>e.decision!=="",hasText:e=>j(e)||v(e),isRefusal:e=>e.decision==="Reject",summary:(e,t)=>l(w,{children:[A(e),t.sections.map(({name:n,lines_html:[r,...o]})=>l("div",{class:"ac-gist",dir:"ltr",children:[`${n}: `,a("span",{dangerouslySetInnerHTML:{__html:`${r}${o.length?" …":""}`}})]})),Object.entries(e.edits).map(([n,r])=>a("div",{class:"ac-gist",dir:"ltr",children:`${n}, as edited: ${r}`}))]}),Field:z,Accessory:({state:e,problem:t})=>e.decision&&!t?a("span",{class:"ac-badge ac-decided",children:A(e)}):null,Actions:N,styles:k},G=q;export{G as default};
