/** The package's own entry would also bundle its streaming writer and reader, with their zip libraries. */
declare module "exceljs/lib/doc/workbook.js" {
  import { Workbook } from "exceljs";
  export default Workbook;
}
