export { compileSource, inspectSource, loadApi, type Compilation } from './compile';
export { isJson } from './operation/media-types';
export type { Problem } from './problems';
export { plainText } from './text';
export { readSource, type DocumentSource, type SourceVersion } from './source/source';
