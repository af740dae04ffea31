export * from './forms';
export * from './html';
export * from './page';
export * from './session-cookie';
