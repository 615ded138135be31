TrueStepType = MessageStepType = StepType = str
