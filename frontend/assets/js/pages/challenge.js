// The results on a sender's page have now been seen, so they are no longer news at home.

import { post } from "../lib/requests.js";

const address = document.querySelector("[data-seen]")?.getAttribute("data-seen");
if (address) post(address).catch(() => {}); // then they stay news
if (document.getElementById("link")) import("./link.js");
