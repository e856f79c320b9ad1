/** The community site lets only its pages under /embed be framed. */
export function frameAddress(link: string): string {
  const address = new URL(link);
  address.pathname = address.pathname.startsWith("/play/")
    ? address.pathname.replace("/play/", "/embed/")
    : "/embed";
  return address.href;
}
