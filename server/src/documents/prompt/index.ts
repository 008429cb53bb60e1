export * from './document';
export * from './header';
export * from './markers';
export * from './placeholders';
export * from './syntax';
export * from './tools';
