# A street at night. Run the other functions from the list, or type their names in the console.

var float usual_start = .985;

func void main(void)
{
	gl_fog_red = .13
	gl_fog_green = .15
	gl_fog_blue = .24
	gl_fog_start = usual_start
	gs_farclipplane_set 3000

	sleep 120
	fog_bank
}

# The ramps do not wait, so the script sleeps while they run.
func void fog_bank(void)
{
	gl_fog_start_changeto .9 180
	gl_fog_end_changeto .992 180
	sleep 300
	gl_fog_start_changeto(usual_start, 120);
	gl_fog_end_changeto(1, 120);
}

# With the end below the start, the fog is thickest at the camera.
func void blinded(void)
{
	gl_fog_end = .5
	sleep 120
	gl_fog_end = 1
}

# On a 16:9 screen, this FOV shows the width that 4:3 does.
func void cutscene(void)
{
	gs_fov_set(34.515877);
	dmsg "The cutscene begins"
	sleep 180
	gs_fov_set(45);
}
