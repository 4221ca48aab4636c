// Starts the page. core/ is its machinery, parts/ what views share, and views/ a file a subject.

import { startPulse } from "./core/pulse.js";
import { startRouter } from "./core/router.js";
import { offerSignIn } from "./core/sign-in.js";
import { showStatus } from "./core/status.js";
import { changes, report } from "./views/changes.js";
import { compare } from "./views/compare.js";
import { comparison, documentHistory, version } from "./views/history.js";
import { articles, news, story } from "./views/news.js";
import { sources } from "./views/sources.js";
import { summarize } from "./views/summarize.js";
import { table } from "./views/table.js";
import { terms } from "./views/terms.js";

showStatus();
offerSignIn();
// Under each tab, its views by their names in the address. Release 0.1 had `#live`.
startRouter({
  news: { news, articles, story, live: news },
  terms: { terms, changes, report, table, document: documentHistory, version, comparison },
  sources: { sources },
  summarize: { summarize },
  compare: { compare },
});
startPulse();
