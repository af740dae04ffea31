export { Results } from './results';
export { compileSelect, type Select } from './select';
