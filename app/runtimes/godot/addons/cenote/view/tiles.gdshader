// Draws a texture that has a sprite's number in each pixel, as those sprites.
shader_type canvas_item;

uniform sampler2D atlas : source_color, filter_nearest;
// For each sprite, the one that it shows now.
uniform highp sampler2D frames : filter_nearest;
uniform int columns;
uniform int cell_size;

varying vec4 tint;

void vertex() {
	tint = COLOR;
}

void fragment() {
	// The nudge settles a sample that falls just on the edge between two pixels.
	ivec2 pixel = ivec2(UV / TEXTURE_PIXEL_SIZE * float(cell_size) + 0.002);
	ivec2 cell = min(pixel / cell_size, textureSize(TEXTURE, 0) - 1);
	int sprite = int(texelFetch(TEXTURE, cell, 0).r);
	sprite = int(texelFetch(frames, ivec2(sprite % columns, sprite / columns), 0).r);
	ivec2 corner = ivec2(sprite % columns, sprite / columns) * cell_size;
	COLOR = tint * texelFetch(atlas, corner + min(pixel - cell * cell_size, cell_size - 1), 0);
}
