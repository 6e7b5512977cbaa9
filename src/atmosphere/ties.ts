// All that the atmosphere takes from another mechanic that can be removed.

// Refuses a glTF that would hang or exhaust three's loader. Without it, such a file is not caught beforehand.
export { checkGltfScene } from '../cob/core';
