create or replace view public.patient_rollups with (security_invoker) as
select * from derived.rollups;

create or replace view public.patient_data_entries with (security_invoker) as
select
    entry.id,
    entry.patient_id,
    entry.patient_id as user_id,
    entry.field_id,
    entry.recorded_at as entry_date,
    entry.field_value as value_quantity,
    entry.unit as value_unit,
    (
        select string_agg(choice #>> '{}', ',')
        from jsonb_path_query(entry.details, 'lax $.*[*] ? (@.type() == "string")') as choice
    ) as value_reference,
    -- With an outer join here, Citus could not embed this view.
    (
        select entry.field_value / (field.units #> array[lower(entry.unit), 'factor'])::numeric * interval '1 minute'
        from public.data_entry_fields as field where field.field_id = entry.field_id and field.field_type = 'duration'
    ) as value_duration,
    entry.notes,
    entry.data_source
from public.patient_data_entry_values as entry;

-- A `period_type` names a chart, and `grain` what each of its bars holds.
create or replace view public.aggregation_periods with (security_invoker) as
select * from (
    values
        ('hourly', 'D', 'hour', 24, 1, 'SUM', 1),
        ('daily', 'Day', 'day', 1, 1, 'SUM', 2),
        ('weekly', 'W', 'day', 7, 7, 'AVG', 3),
        ('monthly', 'M', 'day', 30, 30, 'AVG', 4),
        ('6month', '6M', 'week', 26, 182, 'AVG', 5),
        ('yearly', 'Y', 'month', 12, 365, 'AVG', 6)
) as period (period_id, label, grain, bars, days, calculation_type_id, display_order);

create or replace view public.aggregation_results_cache with (security_invoker) as
select
    rollup.patient_id,
    rollup.patient_id as user_id,
    metric.agg_metric_id,
    period.period_id as period_type,
    calculation.calculation_type_id,
    trim_scale(round(calculation.value, 6)) as value,
    rollup.period_start,
    rollup.period_end
from public.aggregation_metrics as metric
join derived.rollups as rollup on rollup.metric_id = metric.rollup_id
join public.aggregation_periods as period on period.grain = rollup.grain
cross join lateral (
    values
        ('AVG', rollup.average * metric.factor),
        ('SUM', rollup.total * metric.factor),
        ('MIN', rollup.least * metric.factor),
        ('MAX', rollup.most * metric.factor),
        ('COUNT', rollup.entry_count::numeric)
) as calculation (calculation_type_id, value);

-- Only a field's own total is listed, so that a join through here gives each bar once.
create or replace view public.aggregation_metrics_dependencies with (security_invoker) as
select agg_metric_id, field_id as data_entry_field_id
from public.aggregation_metrics
where is_field_total;

create or replace view public.instance_calculations with (security_invoker) as
select agg_metric_id, field_id, measure as calculation, unit
from public.aggregation_metrics
where not is_field_total;

create or replace view public.aggregation_metrics_periods with (security_invoker) as
select
    metric.agg_metric_id,
    case when metric.chart_type in ('line', 'area') then metric.chart_type else 'bar' end as chart_type,
    period.period_id,
    period.bars,
    period.days,
    period.grain as x_axis_granularity,
    case period.period_id
        when 'weekly' then '{Mon,Tue,Wed,Thu,Fri,Sat,Sun}'::text[]
        when 'yearly' then '{Jan,Feb,Mar,Apr,May,Jun,Jul,Aug,Sep,Oct,Nov,Dec}'
    end as x_axis_label_values,
    case when metric.measure <> 'mean' then 0 end as y_axis_min,
    case when metric.unit = '%' then 100 end as y_axis_max,
    metric.unit as y_axis_label
from public.aggregation_metrics as metric
cross join public.aggregation_periods as period;
