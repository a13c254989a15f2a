uniform sampler2D picture;
uniform sampler2D marks;
uniform sampler2D shadows;
uniform highp float texel;
uniform highp float opacity;
uniform highp float backing;  // Whether a picture has the colour behind it, or lets the table show.
uniform highp float glow;
uniform bool is_depth;

varying highp vec3 v_colour;
varying highp vec2 v_coat;
varying highp vec4 v_places;
varying highp vec3 v_sun;
varying highp vec2 v_light;

highp float is_lit(highp float x, highp float y) {
    highp vec2 depth = texture2D(shadows, v_sun.xy + vec2(x, y) * texel).rg;
    return step(v_sun.z, depth.r + depth.g / 255.0 + 0.0003);
}

void main() {
    if (is_depth) {  // In two channels, since one has only 256 levels.
        highp float steps = gl_FragCoord.z * 255.0;
        gl_FragColor = vec4(floor(steps) / 255.0, fract(steps), 0.0, 1.0);
        return;
    }
    highp vec4 paint = texture2D(picture, v_places.xy) * v_coat.x;
    highp vec4 mark = texture2D(marks, v_places.zw) * v_coat.y;
    highp float under = max(backing, 1.0 - v_coat.x) * opacity;
    highp vec4 surface = paint + vec4(v_colour, 1.0) * under * (1.0 - paint.a);
    surface.rgb = mark.rgb * surface.a + surface.rgb * (1.0 - mark.a);
    highp float lit = is_lit(-1.1, -0.4) + is_lit(0.4, -1.1) + is_lit(1.1, 0.4) + is_lit(-0.4, 1.1);
    surface.rgb *= v_light.x * vec3(0.97, 1.0, 1.06) + v_light.y * lit * vec3(0.265, 0.25, 0.225);
    gl_FragColor = vec4(mix(surface.rgb, vec3(1.0, 0.85, 0.1) * surface.a, glow), surface.a);
}
