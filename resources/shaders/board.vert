attribute highp vec3 position;
attribute highp vec3 normal;
attribute highp vec3 colour;
attribute highp vec2 coat;  // Whether it is painted, and whether it is ground.

uniform highp mat4 pose;  // From the mesh's frame to the table's.
uniform highp mat4 camera;
uniform highp mat4 sun;
uniform highp vec3 eye;
uniform highp vec3 to_sun;
uniform highp vec4 picture_box;  // The picture's corner and its size.
uniform highp vec2 table;

varying highp vec3 v_colour;
varying highp vec2 v_coat;
varying highp vec4 v_places;  // In the picture, and on the table.
varying highp vec3 v_sun;
varying highp vec2 v_light;  // From the sky, and from the sun.

void main() {
    highp vec4 at = pose * vec4(position, 1.0);
    highp vec3 facing = (pose * vec4(normal, 0.0)).xyz;
    facing *= dot(facing, eye - at.xyz) < 0.0 ? -1.0 : 1.0;
    v_colour = colour;
    v_coat = coat;
    v_places = vec4((position.xy - picture_box.xy) / picture_box.zw, at.xy / table);
    // Looked up a little off the surface, which would otherwise shade itself.
    v_sun = (sun * vec4(at.xyz + facing * 0.002 * table.x, 1.0)).xyz * 0.5 + 0.5;
    v_light = vec2(
        0.66 + 0.06 * facing.z + 0.06 * facing.x + 0.05 * facing.y,
        0.44 * max(0.0, dot(facing, to_sun))
    );
    gl_Position = camera * at;
}
