declare module '*?deflated' {
  const base64: string;
  export default base64;
}

/** See scripts/viewer-bundle.js. */
declare module 'virtual:viewer' {
  interface Part {
    readonly script: string;
    readonly notices: string;
  }
  const viewer: Part & { readonly style: string; readonly addOns: readonly (Part & { readonly id: string })[] };
  export default viewer;
}
