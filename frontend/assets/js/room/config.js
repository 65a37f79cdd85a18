/**
 * @type {{
 *   code: string,
 *   path: string,
 *   view: "seat" | "watch" | "screen",
 *   inviteLink: string,
 *   quietLimitMs: number,
 *   breakMs: number,
 *   inGroup: boolean,
 *   inClass: boolean,
 *   ways: Record<string, string>,
 *   teams: string[],
 *   teamSize: number,
 *   afterABreak: boolean,
 *   refusals: Record<string, string>,
 *   difficulties: Record<string, string>,
 *   strengths: Record<string, string>,
 *   reactions: Record<string, string>,
 *   firstState: import("../protocol.js").State | null,
 *   notices: string[],
 * }}
 */
export const config = JSON.parse(document.getElementById("room-config")?.textContent ?? "{}"); // an invitation has none
