export * from './elmos';
export * from './section';
export * from './spring-map';
