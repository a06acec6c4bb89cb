package render

import "github.com/kodiak3d/kodiak/internal/gpu"

func (r *Renderer) initPresent() error {
	swapchain, err := r.device.NewSwapchain()
	if err != nil {
		return err
	}
	r.swapchain = swapchain
	_, err = r.catalog.pipeline(pipelineKey{purpose: forFinish, output: output{format: swapchain.Format()}})
	return err
}

// present is the pass that shows the picture in the window, if there is one.
//
// It reads the picture. It writes the whole of a swapchain image, which may be of another size while the window is
// being resized.
func (r *recorder) present(picture *target, shown gpu.Texture) (ran bool) {
	if shown != nil {
		r.coverPass("present", gpu.Attachment{Texture: shown}, pipelineKey{purpose: forFinish}, picture.source, picture.source)
	}
	return shown != nil
}
