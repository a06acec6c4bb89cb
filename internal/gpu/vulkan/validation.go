package vulkan

import (
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/kodiak3d/kodiak/internal/gpu/vulkan/vk"
)

const validationLayer = "VK_LAYER_KHRONOS_validation"

// A process can make only so many callbacks and never frees one, so all instances share one, and their messages
// carry a number that leads to the right report function.
var (
	messageCallback = sync.OnceValue(func() uintptr { return purego.NewCallback(onMessage) })
	reporters       sync.Map // from uintptr to func(string)
	lastReporter    atomic.Uintptr
)

func onMessage(_, kinds uintptr, data *vk.DebugUtilsMessengerCallbackDataEXT, reporter uintptr) uintptr {
	// The loader remarks on every driver and layer that is installed, such as those for absent GPUs.
	if vk.DebugUtilsMessageTypeFlagsEXT(kinds) == vk.DebugUtilsMessageTypeGeneralEXT &&
		vk.GoString(data.MessageIdName) == "Loader Message" {
		return 0
	}
	if report, ok := reporters.Load(reporter); ok {
		report.(func(string))(vk.GoString(data.Message))
	}
	return 0
}

// validation routes one instance's warnings and errors to a function.
type validation struct {
	info      vk.DebugUtilsMessengerCreateInfoEXT
	messenger vk.DebugUtilsMessengerEXT
}

func newValidation(report func(string)) *validation {
	id := lastReporter.Add(1)
	reporters.Store(id, report)
	return &validation{info: vk.DebugUtilsMessengerCreateInfoEXT{
		SType:           vk.StructureTypeDebugUtilsMessengerCreateInfoEXT,
		MessageSeverity: vk.DebugUtilsMessageSeverityWarningEXT | vk.DebugUtilsMessageSeverityErrorEXT,
		MessageType: vk.DebugUtilsMessageTypeGeneralEXT | vk.DebugUtilsMessageTypeValidationEXT |
			vk.DebugUtilsMessageTypePerformanceEXT,
		UserCallback: messageCallback(),
		UserData:     id,
	}}
}

// enable asks for the layer, and for the messages from making and destroying the instance. It returns the extensions
// that this takes.
func (v *validation) enable(loader *vk.GlobalTable, info *vk.InstanceCreateInfo) []string {
	info.EnabledLayerCount, info.EnabledLayerNames = 1, vk.CStrings([]string{validationLayer})
	info.Next = unsafe.Pointer(&vk.ValidationFeaturesEXT{
		SType:                         vk.StructureTypeValidationFeaturesEXT,
		Next:                          unsafe.Pointer(&v.info),
		EnabledValidationFeatureCount: 1,
		EnabledValidationFeatures:     new(vk.ValidationFeatureEnableSynchronizationValidationEXT),
		// The cache is one file that all processes write.
		DisabledValidationFeatureCount: 1,
		DisabledValidationFeatures:     new(vk.ValidationFeatureDisableShaderValidationCacheEXT),
	})
	extensions := []string{vk.EXTDebugUtilsExtensionName, vk.EXTValidationFeaturesExtensionName}
	offered, _ := listExtensions(loader, vk.CString(validationLayer)) // a missing layer shows when the instance is made
	if hasExtension(offered, vk.EXTLayerSettingsExtensionName) {
		// Newer layers look for hazards in what shaders read only when asked.
		info.Next = vk.WithLayerSetting(info.Next, validationLayer, "syncval_shader_accesses_heuristic")
		extensions = append(extensions, vk.EXTLayerSettingsExtensionName)
	}
	return extensions
}

// listen asks for the messages in between.
func (v *validation) listen(in *vk.InstanceTable) error {
	return create("vkCreateDebugUtilsMessengerEXT", in.CreateDebugUtilsMessengerEXT, &v.info, &v.messenger)
}

func (v *validation) close() { reporters.Delete(v.info.UserData) }

// setName names an object for debuggers and validation messages.
func setName[H ~uint64](d *device, kind vk.ObjectType, handle H, name string) {
	if d.instance.debugUtils && name != "" {
		d.vk.SetDebugUtilsObjectNameEXT(&vk.DebugUtilsObjectNameInfoEXT{
			SType: vk.StructureTypeDebugUtilsObjectNameInfoEXT, ObjectType: kind, ObjectHandle: uint64(handle),
			ObjectName: vk.CString(name),
		})
	}
}
