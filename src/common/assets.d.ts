declare module '*?deflated' {
  const base64: string;
  export default base64;
}

/** See scripts/viewer-bundle.js. */
declare module 'virtual:viewer' {
  const viewer: { readonly script: string; readonly style: string; readonly notices: string };
  export default viewer;
}
