import type { Picture } from "exactwalk";

export interface Drawing {
  svg: string;
  title: string;
}

export function drawn(picture: Picture): Drawing {
  return { svg: picture.svg(), title: picture.title() };
}
