export { guard as default } from '../dispatch/coding/clis/pi-guard.ts';
