export const routes = ['/crossings', '/tickets'];
