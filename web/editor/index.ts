// What the page's Rust code finds under `WarpglassEditor`. Loading this starts the page.

import { startPage } from "./site";
import { adoptEditorStyles } from "./styles";

export { CodeView } from "./code-view";
export { acceptDrops, pickFile, save } from "./files";
export { paint, pickPicture } from "./pictures";
export { asset, fetchAsset, keepOffline, reveal } from "./site";

adoptEditorStyles();
void startPage();
