import { render } from "preact";
import { App } from "./App.tsx";
import { followAddress } from "./state/address.ts";
import "./styles/theme.css";
import "./styles/controls.css";
import "./styles/layout.css";
import "./styles/puzzles.css";

await followAddress();
render(<App />, document.getElementById("app") ?? document.body);
