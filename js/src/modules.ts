const page = globalThis as { askcardModules?: Map<string, Promise<unknown>> };

/** A module that the kernel sent as text. The same text is evaluated only once a page. */
export function importText<Module>(source: string) {
  page.askcardModules ??= new Map();
  const module =
    page.askcardModules.get(source) ??
    import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
  page.askcardModules.set(source, module);
  return module as Promise<Module>;
}
