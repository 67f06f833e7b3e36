// Draws the materials of a board, read from its bit planes. See board.gd and liquid_view.gd.
shader_type canvas_item;

const int TEXTURE_WIDTH = 1024;
// The height of the bright line along a surface, in cells.
const float SURFACE = 0.125;

uniform sampler2D planes : filter_nearest;
uniform sampler2D inks : source_color, filter_nearest;
uniform int plane_size;
uniform int digits;
uniform int stride;
uniform vec2 corner;
uniform int step_number;

varying vec2 place;
varying vec4 tint;

int bit_of(int plane, ivec2 cell) {
	int word = (cell.x + 1) * stride + (cell.y + 64) / 64;
	int bit = 63 - (cell.y & 63);
	int at = (plane * plane_size + word) * 8 + bit / 8;
	float byte = texelFetch(planes, ivec2(at % TEXTURE_WIDTH, at / TEXTURE_WIDTH), 0).r;
	return (int(byte * 255.0 + 0.5) >> (bit & 7)) & 1;
}

int grain_of(ivec2 cell, int salt) {
	uint bits = uint((cell.x & 63) + (cell.y & 63) * 64 + salt * 4096) * 0x9E3779B1u;
	return int(((bits ^ (bits >> 15u)) * 0x85EBCA6Bu) >> 30u);
}

void vertex() {
	place = VERTEX - corner;
	tint = COLOR;
}

void fragment() {
	ivec2 cell = ivec2(place);
	int rank = 0;
	for (int digit = 0; digit < digits; digit++) {
		rank |= bit_of(digit + 1, cell) << digit;
	}
	if (rank == 0) {
		discard;
	}
	bool flickers = texelFetch(inks, ivec2(5, rank), 0).a > 0.5;
	vec4 ink = texelFetch(inks, ivec2(grain_of(cell, flickers ? step_number : 0), rank), 0);
	// A falling drop has no surface.
	bool is_top = bit_of(0, cell - ivec2(0, 1)) == 1 && bit_of(0, cell + ivec2(0, 1)) == 0;
	if (is_top && fract(place.y) < SURFACE) {
		vec4 line = texelFetch(inks, ivec2(4, rank), 0);
		ink = mix(ink, line, line.a);
	}
	COLOR = tint * ink;
}
