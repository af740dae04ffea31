export * from './app';
export * from './catalogue';
export * from './curated/compile-tools';
export * from './refresh/publish-document';
export * from './refresh/watch-document';
