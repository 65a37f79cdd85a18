// When someone keeps the room as a group, the others are invited to it.

import { config } from "../config.js";

export async function showInvitationToGroup() {
  const list = document.getElementById("invited");
  const response = list && (await fetch(`${config.path}invitation/`).catch(() => null));
  if (list && response?.ok) list.innerHTML = await response.text(); // a template of the server's, which escapes names
}
