---@meta
-- Tuff's Lua API, for the Lua language server. It is the output of `tuff-cli list lua`.

---@class Vec
---@field x number
---@field y number
---@field z number
---@operator add(Vec|number): Vec
---@operator sub(Vec|number): Vec
---@operator mul(Vec|number): Vec
---@operator div(Vec|number): Vec
---@operator idiv(Vec|number): Vec
---@operator unm: Vec

---@param x? number
---@param y? number
---@param z? number
---@return Vec
function Vec(x, y, z) end

---@alias Point Vec|number[]
---@alias Colour integer|string
---@alias Noise fun(x: number, y?: number, z?: number): number
---@alias VoxelLoop fun(): integer, integer, integer, integer, integer
---@alias Density fun(x: number, y: number, z: number): number|boolean
---@alias Colouring fun(x: number, y: number, z: number): Colour

---@class LayerInfo
---@field id integer
---@field name string
---@field kind "voxels"|"group"|"flipbook"|"link"
---@field visible boolean
---@field locked boolean
---@field editable boolean
---@field voxel_size number
---@field position Vec

---@class Pose
---@field position Vec
---@field rotation Vec
---@field scale Vec

---@class Matrix
---@field x Vec
---@field y Vec
---@field z Vec
---@field origin Vec

---@class Clip
---@field name string
---@field length number
---@field rate integer
---@field looping "loop"|"once"|"ping-pong"
---@field events { name: string, time: number }[]

---@alias Channel "position"|"rotation"|"scale"|"visible"|"frame"|"pin"|"target"

---@class Key
---@field time number
---@field value Vec|number|boolean
---@field interpolation "step"|"linear"|"eased"|"bezier"
---@field slope_in? Vec
---@field slope_out? Vec

---@class Entry
---@field id integer
---@field name string
---@field colour integer
---@field roughness number
---@field metalness number
---@field emission number
---@field glow_power number
---@field transparency number
---@field refraction number
---@field absorption number
---@field cloud number
---@field liquid boolean

---@class Start
---@field position Vec
---@field facing Vec
---@field player_width number
---@field player_height number

---@class Marker
---@field layer Layer
---@field position Vec
---@field facing Vec

---@class Parameter
---@field name string
---@field type "flag"|"integer"|"number"|"text"|"choice"|"colour"|"point"|"points"|"numbers"|"seed"|"colours"|"vector"
---@field default? any
---@field help? string
---@field min? number
---@field max? number
---@field slider_max? number
---@field unit? string
---@field choices? string[]

---@class Declaration
---@field name string
---@field title? string
---@field help? string
---@field parameters? Parameter[]

---@class OperationDeclaration: Declaration
---@field run fun(layer: Layer, options: table): nil, string?

---@class Site
---@field size Vec
---@field voxel_size number
---@field seed integer

---@class GeneratorDeclaration: Declaration
---@field defaults? table
---@field build fun(site: Site, options: table): Density, Colouring?

---@class BrushDeclaration: Declaration
---@field size? integer
---@field contains fun(x: number, y: number, z: number, options: table): boolean|number

---@class FormatDeclaration: Declaration
---@field extension string
---@field keeps? table<"layers"|"hidden_layers"|"groups"|"frames"|"materials"|"clips", boolean>
---@field read_parameters? Parameter[]
---@field read? fun(bytes: string, document: Document, options: table): nil, string?
---@field write? fun(document: Document, options: table): string?, string?
