/** The part of htmx that Oracy calls. django-htmx ships the script without its types. */
declare const htmx: {
  ajax(
    method: "GET",
    path: string,
    options: { source: Element; target: Element; swap: string },
  ): Promise<void>;
};
