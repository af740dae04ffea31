export * from './arguments';
export * from './document';
export { remember } from './remember';
