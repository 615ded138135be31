// The tables of legacy encodings, as a file of their own, which is loaded only for a config that needs them.
export { decodeText } from "../../node/text-file";
